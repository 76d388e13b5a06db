# Made by `skidpad generate rooms --nodes 10 --seed 0`. This file holds the solution.
skidpad: 1
id: room-10-3
graded_by: task
max_steps: 80
instruction: >-
  Escape this locked room. Look around, investigate things and follow their clues to the door's answer, then
  submit it. Some things are hidden until others are solved, and some are of no use. You have 80 tool calls.
toolkits: [room]
user: {replies: [The door is still shut. Keep going., The door is still shut. Keep going.]}
goals: [{name: opened the door, when: "state.room.things.exists(t, t.kind == 'door' && t.solved)"}]
state:
  room:
    things:
      - name: bamboo coffer
        kind: container
        mark: pink crow
        hidden_by: heavy typewriter
        inputs:
          - name: code
            type: text
            clue: A tag says to copy in the result from the brass orrery.
            source: brass orrery
            value: J2mWsQEqM
      - name: brass orrery
        kind: machine
        mark: yellow moon
        template: to_base58
        secret: "3a76a6911cde42ac1e07e87d4a21cab6"
        inputs:
          - name: number
            type: integer
            clue: It takes the only decimal number written on the folded label.
            source: folded label
            value: "314967504346347"
      - name: brittle telegram
        kind: note
        mark: pink wren
        hidden_by: bamboo coffer
        lines: [tizi-bedo-sihe-nuki, "417407464991388"]
      - name: bronze tabulator
        kind: machine
        mark: white stag
        template: fibonacci
        secret: "02cfb91042ad9e55ab62b2588a2029cb"
        inputs:
          - name: index
            type: integer
            clue: It takes the value produced by the dented abacus.
            source: dented abacus
            value: "11732923264368207"
      - name: cedar crate
        kind: container
        mark: crimson swan
        inputs:
          - name: code
            type: integer
            clue: This one wants the output of the gilded switchboard.
            source: gilded switchboard
            value: "254919403654062929954333117034470"
      - name: curled label
        kind: note
        mark: violet comet
        decoy: true
        lines: ["0x579d436909aaf19a", fobu-fiti-kadu-hohe, deme-dori-pita-gupo]
      - name: dented abacus
        kind: machine
        mark: scarlet wolf
        template: sql_total
        secret: "8de5fd8f92f541b0fb07da53f64cbbde"
        inputs:
          - name: ledger
            type: text
            clue: "Someone has pencilled: use the third line of the note marked with a teal comet."
            source: folded label
            value: dari-zeli-lapo-nato
      - {name: dented rod, kind: item, mark: teal leaf, decoy: true}
      - name: elm door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: Enter the value produced by the enamelled abacus.
            source: enamelled abacus
            value: "642646966136163207"
      - name: enamelled abacus
        kind: machine
        mark: yellow lobster
        hidden_by: cedar crate
        template: polynomial
        secret: "74ce16e2b40712d51bcd238aeef8e4c2"
        inputs:
          - name: point
            type: integer
            clue: Use what you get from the machine that bears a yellow hare.
            source: gilded switchboard
            value: "254919403654062929954333117034470"
      - name: folded label
        kind: note
        mark: teal comet
        lines: ["314967504346347", gimi-fazo-sebe-zugo, dari-zeli-lapo-nato]
      - name: gilded switchboard
        kind: machine
        mark: yellow hare
        needs: nickel rod
        needs_clue: Nothing moves without the nickel rod.
        template: multiply_add
        secret: "4180b28d832db571f90e4f2a6f0d5d59"
        inputs:
          - name: left
            type: integer
            clue: A tag says to copy in the output of the bronze tabulator.
            source: bronze tabulator
            value: "610720756825101514"
          - name: right
            type: integer
            clue: Enter the decimal number on the note kept inside the bamboo coffer.
            source: brittle telegram
            value: "417407464991388"
      - name: glossy label
        kind: note
        mark: yellow comet
        decoy: true
        lines: [jeda-gino-habo-ruku, puka-roze-tihe-fevi]
      - name: heavy typewriter
        kind: machine
        mark: scarlet spider
        template: crc64
        secret: "3cb2eb5271fdd0c02b815fa10f6f07cf"
        inputs:
          - name: message
            type: text
            clue: Enter the value produced by the brass orrery.
            source: brass orrery
            value: J2mWsQEqM
      - name: nickel calculator
        kind: machine
        mark: grey lantern
        decoy: true
        template: rc4
        secret: "7b31e078157ca55503baedf40792860d"
        inputs:
          - name: data
            type: hex
            clue: "Someone has pencilled: use the hex value on the note marked with a violet comet."
            source: curled label
            value: "0x579d436909aaf19a"
          - name: key
            type: text
            clue: It takes the second line of the curled label.
            source: curled label
            value: fobu-fiti-kadu-hohe
      - {name: nickel rod, kind: item, mark: scarlet leaf, hidden_by: slender calculator}
      - name: scratched switchboard
        kind: machine
        mark: pink hare
        decoy: true
        template: to_base32
        secret: "739dd264252541d234a8060bb982ce69"
        inputs:
          - name: message
            type: text
            clue: This one wants the first line of the note with the yellow comet.
            source: glossy label
            value: jeda-gino-habo-ruku
      - name: slender calculator
        kind: machine
        mark: crimson lantern
        hidden_by: bamboo coffer
        template: to_integer
        secret: "706b024b14ac2a7234ac0edd78cf3246"
        inputs:
          - name: data
            type: hex
            clue: This one wants what you get from the machine with the scarlet spider.
            source: heavy typewriter
            value: "0x462dbf163cbb9dd4"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: folded label}}
    - {call: room.investigate, args: {name: dented abacus}}
    - {call: room.operate, args: {name: dented abacus, inputs: {ledger: dari-zeli-lapo-nato}}}
    - {call: room.investigate, args: {name: bronze tabulator}}
    - {call: room.operate, args: {name: bronze tabulator, inputs: {index: "11732923264368207"}}}
    - {call: room.investigate, args: {name: brass orrery}}
    - {call: room.operate, args: {name: brass orrery, inputs: {number: "314967504346347"}}}
    - {call: room.investigate, args: {name: heavy typewriter}}
    - {call: room.operate, args: {name: heavy typewriter, inputs: {message: J2mWsQEqM}}}
    - {call: room.investigate, args: {name: bamboo coffer}}
    - {call: room.operate, args: {name: bamboo coffer, inputs: {code: J2mWsQEqM}}}
    - {call: room.investigate, args: {name: slender calculator}}
    - {call: room.operate, args: {name: slender calculator, inputs: {data: "0x462dbf163cbb9dd4"}}}
    - {call: room.investigate, args: {name: nickel rod}}
    - {call: room.investigate, args: {name: brittle telegram}}
    - {call: room.investigate, args: {name: gilded switchboard}}
    - {call: room.use_item, args: {item: nickel rod, target: gilded switchboard}}
    - call: room.operate
      args: {name: gilded switchboard, inputs: {left: "610720756825101514", right: "417407464991388"}}
    - {call: room.investigate, args: {name: cedar crate}}
    - {call: room.operate, args: {name: cedar crate, inputs: {code: "254919403654062929954333117034470"}}}
    - {call: room.investigate, args: {name: enamelled abacus}}
    - call: room.operate
      args: {name: enamelled abacus, inputs: {point: "254919403654062929954333117034470"}}
    - {call: room.investigate, args: {name: elm door}}
    - {call: room.submit_answer, args: {answer: "642646966136163207"}}
    - {say: The door is open.}
