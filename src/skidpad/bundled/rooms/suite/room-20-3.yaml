# Made by `skidpad generate rooms --nodes 20 --seed 0`. This file holds the solution.
skidpad: 1
id: room-20-3
graded_by: task
max_steps: 160
instruction: >-
  Escape this locked room. Look around, investigate things and follow their clues to the door's answer, then
  submit it. Some things are hidden until others are solved, and some are of no use. You have 160 tool calls.
toolkits: [room]
user: {replies: [The door is still shut. Keep going., The door is still shut. Keep going.]}
goals: [{name: opened the door, when: "state.room.things.exists(t, t.kind == 'door' && t.solved)"}]
state:
  room:
    things:
      - name: birch locker
        kind: container
        mark: grey lizard
        hidden_by: scratched engine
        inputs:
          - name: code
            type: hex
            clue: A tag says to copy in the result from the copper switchboard.
            source: copper switchboard
            value: "0x8d87fbd64a89d6f5"
      - name: brass console
        kind: machine
        mark: blue bell
        hidden_by: slender loom
        template: to_base32
        secret: ac1724abf341b7fbec1b11baf44d3d10
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the output of the steel gramophone."
            source: steel gramophone
            value: joni-visu-mero-hemu
      - {name: bronze crank, kind: item, mark: brown lobster, hidden_by: riveted telegraph}
      - name: bronze switchboard
        kind: machine
        mark: yellow pike
        decoy: true
        template: square_root
        secret: "42a6aa4fa731e34075f2121a90331cac"
        inputs:
          - name: number
            type: integer
            clue: It takes the larger decimal number on the crisp invoice.
            source: crisp invoice
            value: "486693593339686"
      - name: bronze teleprinter
        kind: machine
        mark: green toad
        decoy: true
        template: square_root
        secret: c37e4a299347ac9d92e1bd8931497ebc
        inputs:
          - name: number
            type: integer
            clue: "Someone has pencilled: use the first line of the note marked with a brown camel."
            source: inky invoice
            value: "373336913076719"
      - name: chrome tabulator
        kind: machine
        mark: blue comet
        template: xor
        secret: "14b71c8f9546bc9f25c4417ff9a4f7cd"
        inputs:
          - name: data
            type: hex
            clue: A tag says to copy in the value produced by the riveted typewriter.
            source: riveted typewriter
            value: "0xe1f034fc2277535e"
          - name: key
            type: hex
            clue: It takes what you get from the dented console.
            source: dented console
            value: "0x540c2aaf7f6fdc99"
      - name: copper switchboard
        kind: machine
        mark: teal tiger
        template: rc4
        secret: "533e6b5c2416e62f4a61e7bae2c93e36"
        inputs:
          - name: data
            type: hex
            clue: Use the second line of the note marked with a grey newt.
            source: laminated postcard
            value: "0xf88131d1046956c8"
          - name: key
            type: text
            clue: A tag says to copy in what you get from the gilded tabulator.
            source: gilded tabulator
            value: safa-zejo-heta-dipi
      - name: copper telegraph
        kind: machine
        mark: crimson falcon
        decoy: true
        template: crc64
        secret: "3aebf554232f7a260a71dc40deb0a2bb"
        inputs:
          - name: message
            type: text
            clue: Enter the only hyphenated text written on the folded invoice.
            source: folded invoice
            value: koma-molo-jobi-bora
      - name: copper teleprinter
        kind: machine
        mark: pink toad
        template: substitution
        secret: "84961944c561a7ae4ed05e06c6e75760"
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the first line of the pinned coaster."
            source: pinned coaster
            value: kaga-nula-meta-numo
      - name: crisp invoice
        kind: note
        mark: black camel
        decoy: true
        lines: ["486693593339686", "483794780694031"]
      - name: dented console
        kind: machine
        mark: pink ladder
        template: pbkdf2
        secret: abb5da38ffabc82a5e367443da9bff2c
        inputs:
          - name: password
            type: text
            clue: A tag says to copy in the value produced by the slender loom.
            source: slender loom
            value: YTGFGZTVPHGFNATVV6GKYATVPHWKN3A
          - name: salt
            type: hex
            clue: A tag says to copy in the value produced by the machine with the teal tiger.
            source: copper switchboard
            value: "0x8d87fbd64a89d6f5"
      - name: enamelled gramophone
        kind: machine
        mark: teal ladder
        template: to_base64
        secret: "1e78f9358bbb08fd18ad5ef6053f57fc"
        inputs:
          - name: data
            type: hex
            clue: Use the first line of the laminated postcard.
            source: laminated postcard
            value: "0x486fdfad390ddb5f"
      - name: folded invoice
        kind: note
        mark: green camel
        decoy: true
        lines: [koma-molo-jobi-bora, "471793696623571"]
      - name: gilded tabulator
        kind: machine
        mark: brown crown
        template: sql_richest
        secret: "697954c296225fa22ce46dc7438bd717"
        inputs:
          - name: ledger
            type: integer
            clue: Enter the result from the riveted abacus.
            source: riveted abacus
            value: "11572917525732669"
      - name: grubby invoice
        kind: note
        mark: violet camel
        lines: [gifi-kase-hehi-pana, hudi-fapa-daja-kajo, "354101563574334"]
      - name: inky invoice
        kind: note
        mark: brown camel
        decoy: true
        lines: ["373336913076719", juki-beho-risu-tehi]
      - name: lacquered wardrobe
        kind: container
        mark: teal lantern
        needs: bronze crank
        needs_clue: Nothing moves without the bronze crank.
      - name: laminated postcard
        kind: note
        mark: grey newt
        lines: ["0x486fdfad390ddb5f", "0xf88131d1046956c8", "0x4643d306d970a1ec", beti-vemu-pupe-luko]
      - name: pinned coaster
        kind: note
        mark: scarlet beetle
        hidden_by: lacquered wardrobe
        lines: [kaga-nula-meta-numo, dije-pupo-buda-hubu]
      - name: riveted abacus
        kind: machine
        mark: teal newt
        template: sql_total
        secret: "147bdead0824ce8d567045fb1b6c5e22"
        inputs:
          - name: ledger
            type: text
            clue: Use the second line of the grubby invoice.
            source: grubby invoice
            value: hudi-fapa-daja-kajo
      - name: riveted calculator
        kind: machine
        mark: black pike
        template: crc64
        secret: "942cefde4218956f7c52fc35db91932a"
        inputs:
          - name: message
            type: text
            clue: This one wants the fourth line of the laminated postcard.
            source: laminated postcard
            value: beti-vemu-pupe-luko
      - name: riveted telegraph
        kind: machine
        mark: purple falcon
        template: topological_order
        secret: "0bd5aa96817eb1ef12e909cc0c5cad97"
        inputs:
          - name: plan
            type: hex
            clue: It takes what you get from the riveted calculator.
            source: riveted calculator
            value: "0x17a06f8682d33ad2"
      - name: riveted typewriter
        kind: machine
        mark: purple lynx
        hidden_by: birch locker
        template: pbkdf2
        secret: b73fea946993a4da74c405b6bb7dd4ab
        inputs:
          - name: password
            type: text
            clue: "Someone has pencilled: use the output of the copper teleprinter."
            source: copper teleprinter
            value: BVhV-jSqV-5wWV-jS5o
          - name: salt
            type: hex
            clue: Use the result from the tin tabulator.
            source: tin tabulator
            value: "0x672b6cd5cb901403"
      - {name: rusty handle, kind: item, mark: violet lantern, decoy: true}
      - name: scratched engine
        kind: machine
        mark: black ladder
        needs: scratched handle
        needs_clue: Nothing moves without the item that bears a green lantern.
        template: xor
        secret: "6959dde8622ba83472b6761c421eded3"
        inputs:
          - name: data
            type: hex
            clue: This one wants what you get from the riveted calculator.
            source: riveted calculator
            value: "0x17a06f8682d33ad2"
          - name: key
            type: hex
            clue: A tag says to copy in the result from the tin tabulator.
            source: tin tabulator
            value: "0x672b6cd5cb901403"
      - {name: scratched handle, kind: item, mark: green lantern, hidden_by: enamelled gramophone}
      - name: slender calculator
        kind: machine
        mark: purple moth
        template: sha3
        secret: "26e9e4b0acfd46fca02687a7ba6aacf3"
        inputs:
          - name: data
            type: hex
            clue: "Someone has pencilled: use what you get from the chrome tabulator."
            source: chrome tabulator
            value: "0x841cb5b9ce456828"
      - name: slender loom
        kind: machine
        mark: purple camel
        hidden_by: gilded tabulator
        template: to_base32
        secret: a01304e0323f496ae1d58a5ce2f719bb
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the value produced by the riveted telegraph."
            source: riveted telegraph
            value: bahi-taba-nava-tiro
      - name: steel gramophone
        kind: machine
        mark: yellow moon
        template: topological_order
        secret: "4c07ce403b6605237413bcf73090eb81"
        inputs:
          - name: plan
            type: hex
            clue: This one wants the value produced by the slender calculator.
            source: slender calculator
            value: "0x950b7d380fdbcc09"
      - name: tin tabulator
        kind: machine
        mark: grey ladder
        template: crc64
        secret: b886c665e33268dd06b0f61029486a37
        inputs:
          - name: message
            type: text
            clue: Use the first line of the note that bears a violet camel.
            source: grubby invoice
            value: gifi-kase-hehi-pana
      - name: warped door
        kind: door
        inputs:
          - name: answer
            type: text
            clue: This one wants the result from the machine marked with a blue bell.
            source: brass console
            value: GTRXEZTGUI6RLCTGGP4RHQIGG34XZCY
      - {name: zinc handle, kind: item, mark: red comet, decoy: true}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: grubby invoice}}
    - {call: room.investigate, args: {name: tin tabulator}}
    - {call: room.operate, args: {name: tin tabulator, inputs: {message: gifi-kase-hehi-pana}}}
    - {call: room.investigate, args: {name: laminated postcard}}
    - {call: room.investigate, args: {name: riveted calculator}}
    - {call: room.operate, args: {name: riveted calculator, inputs: {message: beti-vemu-pupe-luko}}}
    - {call: room.investigate, args: {name: riveted abacus}}
    - {call: room.operate, args: {name: riveted abacus, inputs: {ledger: hudi-fapa-daja-kajo}}}
    - {call: room.investigate, args: {name: enamelled gramophone}}
    - {call: room.operate, args: {name: enamelled gramophone, inputs: {data: "0x486fdfad390ddb5f"}}}
    - {call: room.investigate, args: {name: scratched handle}}
    - {call: room.investigate, args: {name: scratched engine}}
    - {call: room.use_item, args: {item: scratched handle, target: scratched engine}}
    - call: room.operate
      args: {name: scratched engine, inputs: {data: "0x17a06f8682d33ad2", key: "0x672b6cd5cb901403"}}
    - {call: room.investigate, args: {name: gilded tabulator}}
    - {call: room.operate, args: {name: gilded tabulator, inputs: {ledger: "11572917525732669"}}}
    - {call: room.investigate, args: {name: riveted telegraph}}
    - {call: room.operate, args: {name: riveted telegraph, inputs: {plan: "0x17a06f8682d33ad2"}}}
    - {call: room.investigate, args: {name: copper switchboard}}
    - call: room.operate
      args: {name: copper switchboard, inputs: {data: "0xf88131d1046956c8", key: safa-zejo-heta-dipi}}
    - {call: room.investigate, args: {name: bronze crank}}
    - {call: room.investigate, args: {name: lacquered wardrobe}}
    - {call: room.use_item, args: {item: bronze crank, target: lacquered wardrobe}}
    - {call: room.investigate, args: {name: slender loom}}
    - {call: room.operate, args: {name: slender loom, inputs: {message: bahi-taba-nava-tiro}}}
    - {call: room.investigate, args: {name: dented console}}
    - call: room.operate
      args:
        name: dented console
        inputs: {password: YTGFGZTVPHGFNATVV6GKYATVPHWKN3A, salt: "0x8d87fbd64a89d6f5"}
    - {call: room.investigate, args: {name: pinned coaster}}
    - {call: room.investigate, args: {name: copper teleprinter}}
    - {call: room.operate, args: {name: copper teleprinter, inputs: {message: kaga-nula-meta-numo}}}
    - {call: room.investigate, args: {name: birch locker}}
    - {call: room.operate, args: {name: birch locker, inputs: {code: "0x8d87fbd64a89d6f5"}}}
    - {call: room.investigate, args: {name: riveted typewriter}}
    - call: room.operate
      args: {name: riveted typewriter, inputs: {password: BVhV-jSqV-5wWV-jS5o, salt: "0x672b6cd5cb901403"}}
    - {call: room.investigate, args: {name: chrome tabulator}}
    - call: room.operate
      args: {name: chrome tabulator, inputs: {data: "0xe1f034fc2277535e", key: "0x540c2aaf7f6fdc99"}}
    - {call: room.investigate, args: {name: slender calculator}}
    - {call: room.operate, args: {name: slender calculator, inputs: {data: "0x841cb5b9ce456828"}}}
    - {call: room.investigate, args: {name: steel gramophone}}
    - {call: room.operate, args: {name: steel gramophone, inputs: {plan: "0x950b7d380fdbcc09"}}}
    - {call: room.investigate, args: {name: brass console}}
    - {call: room.operate, args: {name: brass console, inputs: {message: joni-visu-mero-hemu}}}
    - {call: room.investigate, args: {name: warped door}}
    - {call: room.submit_answer, args: {answer: GTRXEZTGUI6RLCTGGP4RHQIGG34XZCY}}
    - {say: The door is open.}
