# Made by `skidpad generate rooms --nodes 25 --seed 0`. This file holds the solution.
skidpad: 1
id: room-25-3
graded_by: task
max_steps: 200
instruction: >-
  Escape this locked room. Look around, investigate things and follow their clues to the door's answer, then
  submit it. Some things are hidden until others are solved, and some are of no use. You have 200 tool calls.
toolkits: [room]
user: {replies: [The door is still shut. Keep going., The door is still shut. Keep going.]}
goals: [{name: opened the door, when: "state.room.things.exists(t, t.kind == 'door' && t.solved)"}]
state:
  room:
    things:
      - name: birch bureau
        kind: container
        mark: green lizard
        needs: scratched cog
        needs_clue: It has a slot for the item with the green bee.
      - name: carved casket
        kind: container
        mark: brown star
        needs: scratched peg
        needs_clue: A socket in it is shaped for the scratched peg.
      - name: cedar bureau
        kind: container
        mark: purple toad
        needs: zinc token
        needs_clue: Nothing moves without the item with the yellow camel.
      - name: chrome console
        kind: machine
        mark: scarlet moon
        hidden_by: cedar bureau
        template: sql_richest
        secret: "13a14e3af066bca03b4783fcf7628009"
        inputs:
          - name: ledger
            type: integer
            clue: A tag says to copy in the larger decimal number on the folded telegram.
            source: folded telegram
            value: "493061863680433"
      - name: chrome projector
        kind: machine
        mark: yellow lynx
        template: pbkdf2
        secret: "0420c98f2e92ebe901fa054f159aab4e"
        inputs:
          - name: password
            type: text
            clue: It takes the value produced by the machine that bears a white heron.
            source: copper automaton
            value: hijo-nopu-lahi-zipu
          - name: salt
            type: hex
            clue: "Someone has pencilled: use the third line of the note marked with a red crown."
            source: folded telegram
            value: "0xe2429b317c238a70"
      - name: copper automaton
        kind: machine
        mark: white heron
        hidden_by: slender projector
        template: sql_richest
        secret: "302518b4dcbf6b5ad8befe8fe22be1c8"
        inputs:
          - name: ledger
            type: integer
            clue: Use what you get from the tin telegraph.
            source: tin telegraph
            value: "336915492101165376"
      - {name: copper key, kind: item, mark: green falcon, hidden_by: tin telegraph}
      - name: copper switchboard
        kind: machine
        mark: white wren
        template: topological_order
        secret: cc0aea379acdb5de2b321983f25104ae
        inputs:
          - name: plan
            type: hex
            clue: It takes the value produced by the chrome projector.
            source: chrome projector
            value: "0x35b180297c5067f5"
      - name: curled telegram
        kind: note
        mark: purple crown
        decoy: true
        lines: ["516832352571875", "504233717956494"]
      - {name: dented token, kind: item, mark: blue wren, hidden_by: mahogany trunk}
      - name: elm door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: It takes the result from the pewter switchboard.
            source: pewter switchboard
            value: "15966702309019224452"
      - name: folded telegram
        kind: note
        mark: red crown
        lines: ["375979785266569", lime-fame-rufi-gosu, "0xe2429b317c238a70", "493061863680433"]
      - name: grubby photograph
        kind: note
        mark: violet leaf
        lines: ["437487731225326", "0x9ac6496c65a2946e", zabe-nipe-goga-zove]
      - name: inky telegram
        kind: note
        mark: blue crown
        decoy: true
        lines: ["0x78ad3b305c347752", "446267062988570", "441070090088005"]
      - {name: iron cog, kind: item, mark: red bee, decoy: true}
      - {name: iron medallion, kind: item, mark: crimson crow, hidden_by: birch bureau}
      - name: mahogany trunk
        kind: container
        mark: brown spider
        inputs:
          - name: code
            type: text
            clue: "Someone has pencilled: use the third line of the note with the violet leaf."
            source: grubby photograph
            value: zabe-nipe-goga-zove
      - name: oak casket
        kind: container
        mark: brown whale
        hidden_by: carved casket
        inputs:
          - name: code
            type: hex
            clue: It takes the output of the machine marked with a yellow lynx.
            source: chrome projector
            value: "0x35b180297c5067f5"
      - name: painted crate
        kind: container
        mark: pink badger
        needs: dented token
        needs_clue: A socket in it is shaped for the item with the blue wren.
      - name: pewter switchboard
        kind: machine
        mark: green feather
        template: fletcher64
        secret: "0849cc0b4920bf6937da9cb1e2fd846c"
        inputs:
          - name: data
            type: hex
            clue: "Someone has pencilled: use the output of the scratched orrery."
            source: scratched orrery
            value: "0xef9e3ef6b637de0e"
      - name: polished typewriter
        kind: machine
        mark: crimson camel
        needs: copper key
        needs_clue: Nothing moves without the copper key.
        template: polynomial
        secret: aebb7e4893c1c3c0561fb073dc14bf9c
        inputs:
          - name: point
            type: integer
            clue: A tag says to copy in the value produced by the tin telegraph.
            source: tin telegraph
            value: "336915492101165376"
      - name: riveted console
        kind: machine
        mark: brown moon
        decoy: true
        template: to_bytes
        secret: "70562ac1153bdf324aace4f8261f1c44"
        inputs:
          - name: message
            type: text
            clue: It takes the first line of the note marked with a brown heron.
            source: stained telegram
            value: fusi-higu-tipi-voza
      - name: rusty teleprinter
        kind: machine
        mark: white badger
        template: modular_inverse
        secret: "8c09f9cce84e5665ee4a3fdfb3e5d6e4"
        inputs:
          - name: number
            type: integer
            clue: "Someone has pencilled: use the first line of the grubby photograph."
            source: grubby photograph
            value: "437487731225326"
      - {name: scratched cog, kind: item, mark: green bee, hidden_by: rusty teleprinter}
      - {name: scratched key, kind: item, mark: red falcon, decoy: true}
      - name: scratched orrery
        kind: machine
        mark: crimson pike
        template: hmac_sha512
        secret: "314f5bca72cab0ae6847d5919f4522b3"
        inputs:
          - name: message
            type: text
            clue: It takes what you get from the machine marked with a red tower.
            source: steel tabulator
            value: bo4h-s6mx-of2e-95t8
          - name: key
            type: hex
            clue: Use what you get from the machine that bears a green crow.
            source: scratched tabulator
            value: "0x4043ce8a11894d6d"
      - {name: scratched peg, kind: item, mark: black turtle, hidden_by: polished typewriter}
      - name: scratched tabulator
        kind: machine
        mark: green crow
        hidden_by: oak casket
        template: sha3
        secret: "114f5e75a1c59a562c2e7cd2db054e29"
        inputs:
          - name: data
            type: hex
            clue: Enter the value produced by the sooty telegraph.
            source: sooty telegraph
            value: "0x4caee0baf71281b3"
      - name: slender projector
        kind: machine
        mark: pink stag
        needs: iron medallion
        needs_clue: Nothing moves without the item marked with a crimson crow.
        template: gray_code
        secret: "8fed606a00dace39c2a3cea75a9e50a2"
        inputs:
          - name: number
            type: integer
            clue: "Someone has pencilled: use the output of the rusty teleprinter."
            source: rusty teleprinter
            value: "118177739380853711"
      - name: slender tabulator
        kind: machine
        mark: purple crow
        decoy: true
        template: sql_median
        secret: ce658438c6b4e06bdffcb6c0edee8e2f
        inputs:
          - name: ledger
            type: hex
            clue: This one wants the first line of the note that bears a blue crown.
            source: inky telegram
            value: "0x78ad3b305c347752"
          - name: year
            type: integer
            clue: It takes the larger decimal number on the inky telegram.
            source: inky telegram
            value: "446267062988570"
      - name: sooty telegraph
        kind: machine
        mark: pink magpie
        hidden_by: birch bureau
        template: crc64
        secret: "1b4bae0be9e2ef9d1a9b9688c489969f"
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use what you get from the chrome console."
            source: chrome console
            value: muza-nafe-nude-huda
      - name: stained telegram
        kind: note
        mark: brown heron
        decoy: true
        lines: [fusi-higu-tipi-voza, dale-boze-mopa-kuni]
      - name: steel tabulator
        kind: machine
        mark: red tower
        hidden_by: painted crate
        template: vigenere
        secret: "399f936112f08e8a6f0bbf19aeb2ec95"
        inputs:
          - name: message
            type: text
            clue: It takes what you get from the machine that bears a white wren.
            source: copper switchboard
            value: bijo-sovo-zovu-sadi
          - name: key
            type: text
            clue: Enter what you get from the copper automaton.
            source: copper automaton
            value: hijo-nopu-lahi-zipu
      - {name: tarnished medallion, kind: item, mark: yellow bee, decoy: true}
      - name: tin telegraph
        kind: machine
        mark: grey wheel
        template: modular_power
        secret: deed20bc13657133fec664ef18eedaa9
        inputs:
          - name: base
            type: integer
            clue: It takes the smaller decimal number on the folded telegram.
            source: folded telegram
            value: "375979785266569"
          - name: exponent
            type: integer
            clue: Enter what you get from the slender projector.
            source: slender projector
            value: "972596690924503047"
      - name: zinc tabulator
        kind: machine
        mark: brown crow
        decoy: true
        template: square_root
        secret: "94accd89b316fe2510aa590215fd4f23"
        inputs:
          - name: number
            type: integer
            clue: Use the first line of the curled telegram.
            source: curled telegram
            value: "516832352571875"
      - {name: zinc token, kind: item, mark: yellow camel, hidden_by: rusty teleprinter}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: grubby photograph}}
    - {call: room.investigate, args: {name: rusty teleprinter}}
    - {call: room.operate, args: {name: rusty teleprinter, inputs: {number: "437487731225326"}}}
    - {call: room.investigate, args: {name: mahogany trunk}}
    - {call: room.operate, args: {name: mahogany trunk, inputs: {code: zabe-nipe-goga-zove}}}
    - {call: room.investigate, args: {name: scratched cog}}
    - {call: room.investigate, args: {name: birch bureau}}
    - {call: room.use_item, args: {item: scratched cog, target: birch bureau}}
    - {call: room.investigate, args: {name: zinc token}}
    - {call: room.investigate, args: {name: cedar bureau}}
    - {call: room.use_item, args: {item: zinc token, target: cedar bureau}}
    - {call: room.investigate, args: {name: folded telegram}}
    - {call: room.investigate, args: {name: chrome console}}
    - {call: room.operate, args: {name: chrome console, inputs: {ledger: "493061863680433"}}}
    - {call: room.investigate, args: {name: sooty telegraph}}
    - {call: room.operate, args: {name: sooty telegraph, inputs: {message: muza-nafe-nude-huda}}}
    - {call: room.investigate, args: {name: iron medallion}}
    - {call: room.investigate, args: {name: slender projector}}
    - {call: room.use_item, args: {item: iron medallion, target: slender projector}}
    - {call: room.operate, args: {name: slender projector, inputs: {number: "118177739380853711"}}}
    - {call: room.investigate, args: {name: tin telegraph}}
    - call: room.operate
      args: {name: tin telegraph, inputs: {base: "375979785266569", exponent: "972596690924503047"}}
    - {call: room.investigate, args: {name: copper automaton}}
    - {call: room.operate, args: {name: copper automaton, inputs: {ledger: "336915492101165376"}}}
    - {call: room.investigate, args: {name: copper key}}
    - {call: room.investigate, args: {name: polished typewriter}}
    - {call: room.use_item, args: {item: copper key, target: polished typewriter}}
    - {call: room.operate, args: {name: polished typewriter, inputs: {point: "336915492101165376"}}}
    - {call: room.investigate, args: {name: scratched peg}}
    - {call: room.investigate, args: {name: carved casket}}
    - {call: room.use_item, args: {item: scratched peg, target: carved casket}}
    - {call: room.investigate, args: {name: chrome projector}}
    - call: room.operate
      args: {name: chrome projector, inputs: {password: hijo-nopu-lahi-zipu, salt: "0xe2429b317c238a70"}}
    - {call: room.investigate, args: {name: dented token}}
    - {call: room.investigate, args: {name: painted crate}}
    - {call: room.use_item, args: {item: dented token, target: painted crate}}
    - {call: room.investigate, args: {name: copper switchboard}}
    - {call: room.operate, args: {name: copper switchboard, inputs: {plan: "0x35b180297c5067f5"}}}
    - {call: room.investigate, args: {name: oak casket}}
    - {call: room.operate, args: {name: oak casket, inputs: {code: "0x35b180297c5067f5"}}}
    - {call: room.investigate, args: {name: scratched tabulator}}
    - {call: room.operate, args: {name: scratched tabulator, inputs: {data: "0x4caee0baf71281b3"}}}
    - {call: room.investigate, args: {name: steel tabulator}}
    - call: room.operate
      args: {name: steel tabulator, inputs: {message: bijo-sovo-zovu-sadi, key: hijo-nopu-lahi-zipu}}
    - {call: room.investigate, args: {name: scratched orrery}}
    - call: room.operate
      args: {name: scratched orrery, inputs: {message: bo4h-s6mx-of2e-95t8, key: "0x4043ce8a11894d6d"}}
    - {call: room.investigate, args: {name: pewter switchboard}}
    - {call: room.operate, args: {name: pewter switchboard, inputs: {data: "0xef9e3ef6b637de0e"}}}
    - {call: room.investigate, args: {name: elm door}}
    - {call: room.submit_answer, args: {answer: "15966702309019224452"}}
    - {say: The door is open.}
