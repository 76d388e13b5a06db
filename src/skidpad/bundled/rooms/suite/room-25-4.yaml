# Made by `skidpad generate rooms --nodes 25 --seed 0`. This file holds the solution.
skidpad: 1
id: room-25-4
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
      - name: antique automaton
        kind: machine
        mark: crimson spider
        template: sql_richest
        secret: "54810b6bcc7d04d28edfeab264ca069b"
        inputs:
          - name: ledger
            type: integer
            clue: Enter the result from the polished switchboard.
            source: polished switchboard
            value: "808973753334721491"
      - name: birch trunk
        kind: container
        mark: green camel
        inputs:
          - name: code
            type: hex
            clue: This one wants the result from the riveted projector.
            source: riveted projector
            value: "0x3b81207b4ca057f0"
      - name: bronze gramophone
        kind: machine
        mark: crimson lantern
        template: polynomial
        secret: dae9245d0ab4f7032e8520f5edfe9868
        inputs:
          - name: point
            type: integer
            clue: Use the result from the tarnished orrery.
            source: tarnished orrery
            value: "73686075597642938"
      - name: bronze teleprinter
        kind: machine
        mark: scarlet spider
        decoy: true
        template: hmac_sha512
        secret: "27a285180abfd6fb78a4a17a6236a3ee"
        inputs:
          - name: message
            type: text
            clue: It takes the first line of the inky flyer.
            source: inky flyer
            value: tufa-hogi-funi-vumi
          - name: key
            type: hex
            clue: A tag says to copy in the hex value on the inky flyer.
            source: inky flyer
            value: "0x1accfc5e3e785c78"
      - name: carved coffer
        kind: container
        mark: grey wolf
        needs: rusty disc
        needs_clue: Nothing moves without the rusty disc.
      - name: chrome gramophone
        kind: machine
        mark: yellow tiger
        hidden_by: iron radio
        template: fibonacci
        secret: d17b91665aa774a33d6945c99c3368a3
        inputs:
          - name: index
            type: integer
            clue: This one wants the result from the machine with the violet lantern.
            source: iron radio
            value: "610476095657729915"
      - name: copper automaton
        kind: machine
        mark: teal fox
        template: topological_order
        secret: "933924ae4e2b738b4c87aebe3823ac55"
        inputs:
          - name: plan
            type: hex
            clue: Use what you get from the machine with the brown wren.
            source: riveted tabulator
            value: "0x5ad601080b5ec86e"
      - name: crisp napkin
        kind: note
        mark: brown walrus
        lines: ["332756045235097", "0xf9cfea4ef05c2f12", "528779147850648"]
      - name: damp menu
        kind: note
        mark: black lobster
        hidden_by: carved coffer
        lines: ["0x2a1e0793f70fcb15", "315156503493517"]
      - name: enamelled engine
        kind: machine
        mark: yellow toad
        template: sql_median
        secret: "08ac0b80d1eb28dca5e6cebf9cd5e03b"
        inputs:
          - name: ledger
            type: hex
            clue: A tag says to copy in the output of the machine with the teal beetle.
            source: rusty engine
            value: "0x66e9df332fa546fa"
          - name: year
            type: integer
            clue: This one wants the output of the bronze gramophone.
            source: bronze gramophone
            value: "375622124600411311"
      - {name: enamelled key, kind: item, mark: grey falcon, hidden_by: pewter console}
      - {name: gilded key, kind: item, mark: purple falcon, decoy: true}
      - name: gilded teleprinter
        kind: machine
        mark: blue pike
        template: gray_code
        secret: "02f3b805349999aa869fd65ac5d84014"
        inputs:
          - name: number
            type: integer
            clue: A tag says to copy in what you get from the machine that bears a yellow tiger.
            source: chrome gramophone
            value: "1077264021758622913"
      - name: grubby flyer
        kind: note
        mark: scarlet ladder
        decoy: true
        lines: [vugi-bobi-dafe-lilo, "0x78f5151ee0ec06b0", riro-gume-rame-nudu]
      - name: heavy automaton
        kind: machine
        mark: violet spider
        decoy: true
        template: sql_richest
        secret: "9df8ad037e1e0206ad9ef9e03b006de0"
        inputs:
          - name: ledger
            type: integer
            clue: Use the first line of the stained menu.
            source: stained menu
            value: "339139265060071"
      - name: heavy projector
        kind: machine
        mark: red lizard
        hidden_by: enamelled engine
        template: topological_order
        secret: "290c20ed8c5c4c24e43452a292f97157"
        inputs:
          - name: plan
            type: hex
            clue: Use the result from the rusty engine.
            source: rusty engine
            value: "0x66e9df332fa546fa"
      - name: inky flyer
        kind: note
        mark: pink ladder
        decoy: true
        lines: [tufa-hogi-funi-vumi, "0x1accfc5e3e785c78", fipo-luba-kodo-lene]
      - {name: iron cog, kind: item, mark: brown stag, decoy: true}
      - name: iron radio
        kind: machine
        mark: violet lantern
        template: gray_code
        secret: f07e84323e00202b918a93cec7f82d28
        inputs:
          - name: number
            type: integer
            clue: A tag says to copy in the larger decimal number on the note with the brown walrus.
            source: crisp napkin
            value: "528779147850648"
      - name: nickel switchboard
        kind: machine
        mark: black lynx
        template: hmac_sha512
        secret: a8aaae234b057d57fbb89c14539628fd
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the output of the machine with the white spider."
            source: slender teleprinter
            value: DgCg-wLBA-0vav-dLsA
          - name: key
            type: hex
            clue: It takes what you get from the pewter radio.
            source: pewter radio
            value: "0xa0b1a0e4fe27e477c9fe2749276efe3c49366e"
      - name: painted door
        kind: door
        inputs:
          - name: answer
            type: hex
            clue: Use the value produced by the nickel switchboard.
            source: nickel switchboard
            value: "0xddda59fcb43033b0"
      - name: pewter console
        kind: machine
        mark: black comet
        template: to_bytes
        secret: "1180a496d53e0d9d8e46757759afcf4b"
        inputs:
          - name: message
            type: text
            clue: A tag says to copy in the value produced by the heavy projector.
            source: heavy projector
            value: seku-zusa-vula-tugo
      - name: pewter radio
        kind: machine
        mark: violet newt
        template: to_bytes
        secret: "9a7383effcf3dcbfd025092e07cd07c1"
        inputs:
          - name: message
            type: text
            clue: Use what you get from the copper automaton.
            source: copper automaton
            value: sesu-rufi-raro-kapo
      - {name: polished disc, kind: item, mark: crimson stag, decoy: true}
      - name: polished engine
        kind: machine
        mark: black thistle
        template: polynomial
        secret: "5e9727c5bc97dd6b23888c6d5fbb601a"
        inputs:
          - name: point
            type: integer
            clue: This one wants what you get from the machine with the blue pike.
            source: gilded teleprinter
            value: "2027766973632941849"
      - name: polished switchboard
        kind: machine
        mark: violet crab
        template: modular_inverse
        secret: "6adf01347acac9766bd207dc6cd982f1"
        inputs:
          - name: number
            type: integer
            clue: This one wants what you get from the machine that bears a crimson lantern.
            source: bronze gramophone
            value: "375622124600411311"
      - name: riveted projector
        kind: machine
        mark: scarlet heron
        hidden_by: steel calculator
        template: xor
        secret: da7a5365ca93e00b887651b53157f9ed
        inputs:
          - name: data
            type: hex
            clue: Enter the only hex value written on the crisp napkin.
            source: crisp napkin
            value: "0xf9cfea4ef05c2f12"
          - name: key
            type: hex
            clue: This one wants what you get from the machine with the teal beetle.
            source: rusty engine
            value: "0x66e9df332fa546fa"
      - name: riveted tabulator
        kind: machine
        mark: brown wren
        template: blake2
        secret: "021755fedf9c6b1ebb3d2cf1172ed3c7"
        inputs:
          - name: number
            type: integer
            clue: Enter the value produced by the polished switchboard.
            source: polished switchboard
            value: "808973753334721491"
      - {name: rusty disc, kind: item, mark: pink stag, hidden_by: iron radio}
      - name: rusty engine
        kind: machine
        mark: teal beetle
        hidden_by: carved coffer
        template: blake2
        secret: e2131c373176fd86be795945045f579e
        inputs:
          - name: number
            type: integer
            clue: "Someone has pencilled: use the value produced by the gilded teleprinter."
            source: gilded teleprinter
            value: "2027766973632941849"
      - {name: scratched peg, kind: item, mark: scarlet stag, hidden_by: walnut crate}
      - name: singed flyer
        kind: note
        mark: crimson ladder
        hidden_by: birch trunk
        lines: ["0x089bc076a16e390a", "300665005621353"]
      - name: slender teleprinter
        kind: machine
        mark: white spider
        needs: scratched peg
        needs_clue: It has a slot for the scratched peg.
        template: substitution
        secret: f37eb9b8ad0b00401d4f8675f4306b75
        inputs:
          - name: message
            type: text
            clue: This one wants the result from the machine with the crimson spider.
            source: antique automaton
            value: fozo-hiva-nere-tiga
      - name: stained menu
        kind: note
        mark: brown lobster
        decoy: true
        lines: ["339139265060071", "0x7b5f03cae38e2abc"]
      - name: steel calculator
        kind: machine
        mark: white comet
        template: modular_power
        secret: b0da7d4b2a788d7cea51b853aba3890c
        inputs:
          - name: base
            type: integer
            clue: "Someone has pencilled: use what you get from the polished engine."
            source: polished engine
            value: "1174171966592397184"
          - name: exponent
            type: integer
            clue: Use the decimal number on the damp menu.
            source: damp menu
            value: "315156503493517"
      - name: tarnished orrery
        kind: machine
        mark: red badger
        hidden_by: riveted projector
        template: fibonacci
        secret: "45258d704ce59ac9e2f325f9309259b5"
        inputs:
          - name: index
            type: integer
            clue: This one wants the second line of the note from inside the birch trunk.
            source: singed flyer
            value: "300665005621353"
      - name: walnut crate
        kind: container
        mark: teal wheel
        needs: enamelled key
        needs_clue: A socket in it is shaped for the item with the grey falcon.
      - name: zinc gramophone
        kind: machine
        mark: grey tiger
        decoy: true
        template: pbkdf2
        secret: c2fd32110093b4799c2b26391575f2d9
        inputs:
          - name: password
            type: text
            clue: This one wants the first line of the note that bears a scarlet ladder.
            source: grubby flyer
            value: vugi-bobi-dafe-lilo
          - name: salt
            type: hex
            clue: It takes the hex value on the note marked with a scarlet ladder.
            source: grubby flyer
            value: "0x78f5151ee0ec06b0"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: crisp napkin}}
    - {call: room.investigate, args: {name: iron radio}}
    - {call: room.operate, args: {name: iron radio, inputs: {number: "528779147850648"}}}
    - {call: room.investigate, args: {name: chrome gramophone}}
    - {call: room.operate, args: {name: chrome gramophone, inputs: {index: "610476095657729915"}}}
    - {call: room.investigate, args: {name: gilded teleprinter}}
    - {call: room.operate, args: {name: gilded teleprinter, inputs: {number: "1077264021758622913"}}}
    - {call: room.investigate, args: {name: rusty disc}}
    - {call: room.investigate, args: {name: carved coffer}}
    - {call: room.use_item, args: {item: rusty disc, target: carved coffer}}
    - {call: room.investigate, args: {name: rusty engine}}
    - {call: room.operate, args: {name: rusty engine, inputs: {number: "2027766973632941849"}}}
    - {call: room.investigate, args: {name: polished engine}}
    - {call: room.operate, args: {name: polished engine, inputs: {point: "2027766973632941849"}}}
    - {call: room.investigate, args: {name: damp menu}}
    - {call: room.investigate, args: {name: steel calculator}}
    - call: room.operate
      args: {name: steel calculator, inputs: {base: "1174171966592397184", exponent: "315156503493517"}}
    - {call: room.investigate, args: {name: riveted projector}}
    - call: room.operate
      args: {name: riveted projector, inputs: {data: "0xf9cfea4ef05c2f12", key: "0x66e9df332fa546fa"}}
    - {call: room.investigate, args: {name: birch trunk}}
    - {call: room.operate, args: {name: birch trunk, inputs: {code: "0x3b81207b4ca057f0"}}}
    - {call: room.investigate, args: {name: singed flyer}}
    - {call: room.investigate, args: {name: tarnished orrery}}
    - {call: room.operate, args: {name: tarnished orrery, inputs: {index: "300665005621353"}}}
    - {call: room.investigate, args: {name: bronze gramophone}}
    - {call: room.operate, args: {name: bronze gramophone, inputs: {point: "73686075597642938"}}}
    - {call: room.investigate, args: {name: enamelled engine}}
    - call: room.operate
      args: {name: enamelled engine, inputs: {ledger: "0x66e9df332fa546fa", year: "375622124600411311"}}
    - {call: room.investigate, args: {name: heavy projector}}
    - {call: room.operate, args: {name: heavy projector, inputs: {plan: "0x66e9df332fa546fa"}}}
    - {call: room.investigate, args: {name: polished switchboard}}
    - {call: room.operate, args: {name: polished switchboard, inputs: {number: "375622124600411311"}}}
    - {call: room.investigate, args: {name: pewter console}}
    - {call: room.operate, args: {name: pewter console, inputs: {message: seku-zusa-vula-tugo}}}
    - {call: room.investigate, args: {name: riveted tabulator}}
    - {call: room.operate, args: {name: riveted tabulator, inputs: {number: "808973753334721491"}}}
    - {call: room.investigate, args: {name: enamelled key}}
    - {call: room.investigate, args: {name: walnut crate}}
    - {call: room.use_item, args: {item: enamelled key, target: walnut crate}}
    - {call: room.investigate, args: {name: copper automaton}}
    - {call: room.operate, args: {name: copper automaton, inputs: {plan: "0x5ad601080b5ec86e"}}}
    - {call: room.investigate, args: {name: pewter radio}}
    - {call: room.operate, args: {name: pewter radio, inputs: {message: sesu-rufi-raro-kapo}}}
    - {call: room.investigate, args: {name: antique automaton}}
    - {call: room.operate, args: {name: antique automaton, inputs: {ledger: "808973753334721491"}}}
    - {call: room.investigate, args: {name: scratched peg}}
    - {call: room.investigate, args: {name: slender teleprinter}}
    - {call: room.use_item, args: {item: scratched peg, target: slender teleprinter}}
    - {call: room.operate, args: {name: slender teleprinter, inputs: {message: fozo-hiva-nere-tiga}}}
    - {call: room.investigate, args: {name: nickel switchboard}}
    - call: room.operate
      args:
        name: nickel switchboard
        inputs: {message: DgCg-wLBA-0vav-dLsA, key: "0xa0b1a0e4fe27e477c9fe2749276efe3c49366e"}
    - {call: room.investigate, args: {name: painted door}}
    - {call: room.submit_answer, args: {answer: "0xddda59fcb43033b0"}}
    - {say: The door is open.}
