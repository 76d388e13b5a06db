# Made by `skidpad generate rooms --nodes 15 --seed 0`. This file holds the solution.
skidpad: 1
id: room-15-2
graded_by: task
max_steps: 130
instruction: >-
  Escape this locked room. Look around, investigate things and follow their clues to the door's answer, then
  submit it. Some things are hidden until others are solved, and some are of no use. You have 130 tool calls.
toolkits: [room]
user: {replies: [The door is still shut. Keep going., The door is still shut. Keep going.]}
goals: [{name: opened the door, when: "state.room.things.exists(t, t.kind == 'door' && t.solved)"}]
state:
  room:
    things:
      - {name: antique rod, kind: item, mark: blue spider, hidden_by: studded chest}
      - name: bronze loom
        kind: machine
        mark: red lantern
        template: topological_order
        secret: afb33896c74428a99848d1cecdfd5d54
        inputs:
          - name: plan
            type: hex
            clue: A tag says to copy in the first line of the note that bears a scarlet tower.
            source: inky label
            value: "0x6c69c234e52ff1ef"
      - name: carved bureau
        kind: container
        mark: purple tower
        inputs:
          - name: code
            type: text
            clue: This one wants the second line of the crisp menu.
            source: crisp menu
            value: zela-fufu-beke-koza
      - name: carved casket
        kind: container
        mark: blue walrus
        needs: antique rod
        needs_clue: Nothing moves without the antique rod.
      - {name: chrome rod, kind: item, mark: crimson spider, decoy: true}
      - name: copper teleprinter
        kind: machine
        mark: brown comet
        decoy: true
        template: topological_order
        secret: "348cb2fb4db78c3e5edfae7dbe787323"
        inputs:
          - name: plan
            type: hex
            clue: A tag says to copy in the first line of the note with the white pike.
            source: curled menu
            value: "0x9a841df271831831"
      - name: crisp menu
        kind: note
        mark: blue pike
        hidden_by: lacquered trunk
        lines: ["0xe7beda88edf0308b", zela-fufu-beke-koza]
      - name: crumpled photograph
        kind: note
        mark: violet walrus
        hidden_by: carved bureau
        lines: [botu-bami-zeju-dedo, "0xfac19aa14a44d1cb"]
      - name: curled menu
        kind: note
        mark: white pike
        decoy: true
        lines: ["0x9a841df271831831", huva-buza-sofu-seza]
      - name: dented gramophone
        kind: machine
        mark: blue lynx
        template: xor
        secret: ef4836af340e5ef5c087f690b123afcf
        inputs:
          - name: data
            type: hex
            clue: A tag says to copy in the second line of the note that bears a scarlet tower.
            source: inky label
            value: "0xd42355192a94a514"
          - name: key
            type: hex
            clue: Enter the fourth line of the inky label.
            source: inky label
            value: "0x1233f8e89638b730"
      - name: elm locker
        kind: container
        mark: purple stag
        needs: enamelled key
        needs_clue: Nothing moves without the enamelled key.
      - {name: enamelled key, kind: item, mark: red ladder}
      - name: inky label
        kind: note
        mark: scarlet tower
        lines: ["0x6c69c234e52ff1ef", "0xd42355192a94a514", "534172704546493", "0x1233f8e89638b730"]
      - name: iron loom
        kind: machine
        mark: yellow lantern
        decoy: true
        template: polynomial
        secret: "82484204ce12e8fb2011a32f17cd868a"
        inputs:
          - name: point
            type: integer
            clue: "Someone has pencilled: use the decimal number on the waxed photograph."
            source: waxed photograph
            value: "410512987277234"
      - name: iron teleprinter
        kind: machine
        mark: teal comet
        template: substitution
        secret: f091604954012a352b67f19b8e3a532c
        inputs:
          - name: message
            type: text
            clue: Use what you get from the machine marked with a red lantern.
            source: bronze loom
            value: puve-fehi-noha-mido
      - name: lacquered trunk
        kind: container
        mark: grey lizard
        needs: rusty handle
        needs_clue: A socket in it is shaped for the item with the green feather.
      - name: padded door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: Enter what you get from the machine marked with a yellow thistle.
            source: sooty typewriter
            value: "7198240466000870"
      - {name: riveted peg, kind: item, mark: grey bell, hidden_by: tin switchboard}
      - {name: rusty handle, kind: item, mark: green feather, hidden_by: steel telegraph}
      - name: singed photograph
        kind: note
        mark: grey crow
        hidden_by: elm locker
        lines: ["0x683458f90f518c45", "307070951781440"]
      - name: sooty typewriter
        kind: machine
        mark: yellow thistle
        template: shortest_path
        secret: "3cabab4be7a42ab81e5974df084faf4c"
        inputs:
          - name: region
            type: text
            clue: A tag says to copy in the hyphenated text on the note that bears a black crown.
            source: torn telegram
            value: jumi-vina-bivo-zonu
      - name: steel telegraph
        kind: machine
        mark: brown star
        hidden_by: dented gramophone
        template: pbkdf2
        secret: "3cede171ebb666b77a1038595bb91cef"
        inputs:
          - name: password
            type: text
            clue: This one wants what you get from the machine that bears a teal comet.
            source: iron teleprinter
            value: DRsO-uO8o-F58E-9oe5
          - name: salt
            type: hex
            clue: A tag says to copy in the hex value on the note kept inside the elm locker.
            source: singed photograph
            value: "0x683458f90f518c45"
      - name: studded chest
        kind: container
        mark: brown turtle
        needs: riveted peg
        needs_clue: It has a slot for the item with the grey bell.
      - name: tin switchboard
        kind: machine
        mark: violet boar
        template: sql_total
        secret: "92633ed1edf328e2d4fe18092693c1f8"
        inputs:
          - name: ledger
            type: text
            clue: Use the hyphenated text on the crumpled photograph.
            source: crumpled photograph
            value: botu-bami-zeju-dedo
      - name: torn telegram
        kind: note
        mark: black crown
        hidden_by: carved casket
        lines: [jumi-vina-bivo-zonu, "0x9c23ffb4f3f3ee95"]
      - name: waxed photograph
        kind: note
        mark: grey walrus
        decoy: true
        lines: ["410512987277234", "0x87620d952696c7db"]
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: inky label}}
    - {call: room.investigate, args: {name: bronze loom}}
    - {call: room.operate, args: {name: bronze loom, inputs: {plan: "0x6c69c234e52ff1ef"}}}
    - {call: room.investigate, args: {name: iron teleprinter}}
    - {call: room.operate, args: {name: iron teleprinter, inputs: {message: puve-fehi-noha-mido}}}
    - {call: room.investigate, args: {name: dented gramophone}}
    - call: room.operate
      args: {name: dented gramophone, inputs: {data: "0xd42355192a94a514", key: "0x1233f8e89638b730"}}
    - {call: room.investigate, args: {name: enamelled key}}
    - {call: room.investigate, args: {name: elm locker}}
    - {call: room.use_item, args: {item: enamelled key, target: elm locker}}
    - {call: room.investigate, args: {name: singed photograph}}
    - {call: room.investigate, args: {name: steel telegraph}}
    - call: room.operate
      args: {name: steel telegraph, inputs: {password: DRsO-uO8o-F58E-9oe5, salt: "0x683458f90f518c45"}}
    - {call: room.investigate, args: {name: rusty handle}}
    - {call: room.investigate, args: {name: lacquered trunk}}
    - {call: room.use_item, args: {item: rusty handle, target: lacquered trunk}}
    - {call: room.investigate, args: {name: crisp menu}}
    - {call: room.investigate, args: {name: carved bureau}}
    - {call: room.operate, args: {name: carved bureau, inputs: {code: zela-fufu-beke-koza}}}
    - {call: room.investigate, args: {name: crumpled photograph}}
    - {call: room.investigate, args: {name: tin switchboard}}
    - {call: room.operate, args: {name: tin switchboard, inputs: {ledger: botu-bami-zeju-dedo}}}
    - {call: room.investigate, args: {name: riveted peg}}
    - {call: room.investigate, args: {name: studded chest}}
    - {call: room.use_item, args: {item: riveted peg, target: studded chest}}
    - {call: room.investigate, args: {name: antique rod}}
    - {call: room.investigate, args: {name: carved casket}}
    - {call: room.use_item, args: {item: antique rod, target: carved casket}}
    - {call: room.investigate, args: {name: torn telegram}}
    - {call: room.investigate, args: {name: sooty typewriter}}
    - {call: room.operate, args: {name: sooty typewriter, inputs: {region: jumi-vina-bivo-zonu}}}
    - {call: room.investigate, args: {name: padded door}}
    - {call: room.submit_answer, args: {answer: "7198240466000870"}}
    - {say: The door is open.}
