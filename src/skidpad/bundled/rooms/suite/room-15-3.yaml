# Made by `skidpad generate rooms --nodes 15 --seed 0`. This file holds the solution.
skidpad: 1
id: room-15-3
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
      - name: bamboo bureau
        kind: container
        mark: crimson beetle
        inputs:
          - name: code
            type: hex
            clue: A tag says to copy in the value produced by the machine marked with a white badger.
            source: nickel tabulator
            value: "0xd3cba22b495254af"
      - {name: brass token, kind: item, mark: grey crown, decoy: true}
      - {name: chrome disc, kind: item, mark: violet wren}
      - name: chrome projector
        kind: machine
        mark: crimson lizard
        template: fletcher64
        secret: "8bf739993d813dc36e504762898ae1bd"
        inputs:
          - name: data
            type: hex
            clue: This one wants the second line of the note marked with a violet lynx.
            source: curled telegram
            value: "0x513caa029f33969c"
      - name: copper press
        kind: machine
        mark: purple whale
        template: sql_median
        secret: "77e9eff5b7eaeb4784c591ab56fe0ea4"
        inputs:
          - name: ledger
            type: hex
            clue: A tag says to copy in the second line of the note kept inside the mahogany locker.
            source: waxed menu
            value: "0x64ac42920a543dc6"
          - name: year
            type: integer
            clue: A tag says to copy in the value produced by the machine that bears a grey feather.
            source: steel loom
            value: "4342927668459717"
      - name: creased telegram
        kind: note
        mark: brown magpie
        lines: ["402727542276332", "0x753de8a90f8e52d1", "0x2460afc38a4e7af8", "299338844310959"]
      - name: crisp telegram
        kind: note
        mark: white lynx
        decoy: true
        lines: ["357028649128394", "325178626948822", hupu-gari-kife-fina]
      - name: crisp ticket
        kind: note
        mark: teal stag
        hidden_by: oak crate
        lines: [daka-biga-pabi-lizo, "0xfc717fd8dbcdf5e7"]
      - name: curled telegram
        kind: note
        mark: violet lynx
        lines: ["0x7a594c23bf1eaf50", "0x513caa029f33969c", "476663335192879", vuva-doko-vige-hopu]
      - name: heavy automaton
        kind: machine
        mark: blue fox
        decoy: true
        template: modular_product
        secret: "18ae741b44ed243a67688e92908c2f19"
        inputs:
          - name: left
            type: integer
            clue: This one wants the larger decimal number on the note with the white lynx.
            source: crisp telegram
            value: "357028649128394"
          - name: right
            type: integer
            clue: It takes the smaller decimal number on the crisp telegram.
            source: crisp telegram
            value: "325178626948822"
      - name: iron projector
        kind: machine
        mark: white lizard
        decoy: true
        template: multiply_add
        secret: "399c0493969d1c408f25a6f0d546e854"
        inputs:
          - name: left
            type: integer
            clue: Use the first line of the note with the teal lizard.
            source: stained menu
            value: "547401712029020"
          - name: right
            type: integer
            clue: "Someone has pencilled: use the second line of the stained menu."
            source: stained menu
            value: "547644612454132"
      - name: lacquered wardrobe
        kind: container
        mark: violet crab
        inputs:
          - name: code
            type: hex
            clue: A tag says to copy in the second line of the note kept inside the oak crate.
            source: crisp ticket
            value: "0xfc717fd8dbcdf5e7"
      - name: mahogany locker
        kind: container
        mark: red leaf
        needs: zinc token
        needs_clue: Nothing moves without the zinc token.
      - name: maple door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: It takes the value produced by the machine with the violet bell.
            source: riveted radio
            value: "17737723555204232925"
      - name: nickel tabulator
        kind: machine
        mark: white badger
        template: rc4
        secret: "1bd5b0e7b5628d3c532aab2a713e3101"
        inputs:
          - name: data
            type: hex
            clue: A tag says to copy in the first line of the note marked with a violet lynx.
            source: curled telegram
            value: "0x7a594c23bf1eaf50"
          - name: key
            type: text
            clue: A tag says to copy in what you get from the slender automaton.
            source: slender automaton
            value: nelo-hume-naba-nuge
      - name: oak crate
        kind: container
        mark: pink crab
        inputs:
          - name: code
            type: integer
            clue: "Someone has pencilled: use what you get from the copper press."
            source: copper press
            value: "3306216744602749"
      - name: pewter automaton
        kind: machine
        mark: white fox
        template: sha3
        secret: a29f8428375ffac2c26a1327f216f4d9
        inputs:
          - name: data
            type: hex
            clue: This one wants the hex value on the note kept inside the bamboo bureau.
            source: stained label
            value: "0x5cbc6d8b361ee683"
      - name: pewter radio
        kind: machine
        mark: grey leaf
        template: shortest_path
        secret: deda3d3fe0518526a0fa8a588c583922
        inputs:
          - name: region
            type: text
            clue: Enter the hyphenated text on the curled telegram.
            source: curled telegram
            value: vuva-doko-vige-hopu
      - name: riveted radio
        kind: machine
        mark: violet bell
        hidden_by: lacquered wardrobe
        template: to_integer
        secret: "6c5a93fb691d733b165e76c6194ff46c"
        inputs:
          - name: data
            type: hex
            clue: Enter the output of the machine that bears a white fox.
            source: pewter automaton
            value: "0x25f547db0f32255a"
      - name: slender automaton
        kind: machine
        mark: white walrus
        template: topological_order
        secret: e9dcb70ae337bbc38be50b066602cb6a
        inputs:
          - name: plan
            type: hex
            clue: "Someone has pencilled: use the third line of the note with the brown magpie."
            source: creased telegram
            value: "0x2460afc38a4e7af8"
      - name: stained label
        kind: note
        mark: blue bell
        hidden_by: bamboo bureau
        lines: ["0x5cbc6d8b361ee683", "471480657040484"]
      - name: stained menu
        kind: note
        mark: teal lizard
        decoy: true
        lines: ["547401712029020", "547644612454132", "0xd815eba879ca09cb"]
      - name: steel loom
        kind: machine
        mark: grey feather
        template: modular_product
        secret: "489d941bf12f40e6f62cbbf29f487749"
        inputs:
          - name: left
            type: integer
            clue: Enter the output of the machine that bears a blue lantern.
            source: steel telegraph
            value: "16512570466741268772051953138"
          - name: right
            type: integer
            clue: Use the result from the chrome projector.
            source: chrome projector
            value: "14177127719930749460"
      - name: steel telegraph
        kind: machine
        mark: blue lantern
        needs: chrome disc
        needs_clue: A socket in it is shaped for the chrome disc.
        template: chinese_remainder
        secret: "58c081f54cf95caef55e5497675e2e56"
        inputs:
          - name: first
            type: integer
            clue: It takes the larger decimal number on the note with the brown magpie.
            source: creased telegram
            value: "402727542276332"
          - name: second
            type: integer
            clue: Use the smaller decimal number on the creased telegram.
            source: creased telegram
            value: "299338844310959"
      - name: waxed menu
        kind: note
        mark: blue lizard
        hidden_by: mahogany locker
        lines: ["417446894255978", "0x64ac42920a543dc6"]
      - {name: zinc token, kind: item, mark: green lizard, hidden_by: pewter radio}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: chrome disc}}
    - {call: room.investigate, args: {name: creased telegram}}
    - {call: room.investigate, args: {name: steel telegraph}}
    - {call: room.use_item, args: {item: chrome disc, target: steel telegraph}}
    - call: room.operate
      args: {name: steel telegraph, inputs: {first: "402727542276332", second: "299338844310959"}}
    - {call: room.investigate, args: {name: slender automaton}}
    - {call: room.operate, args: {name: slender automaton, inputs: {plan: "0x2460afc38a4e7af8"}}}
    - {call: room.investigate, args: {name: curled telegram}}
    - {call: room.investigate, args: {name: chrome projector}}
    - {call: room.operate, args: {name: chrome projector, inputs: {data: "0x513caa029f33969c"}}}
    - {call: room.investigate, args: {name: nickel tabulator}}
    - call: room.operate
      args: {name: nickel tabulator, inputs: {data: "0x7a594c23bf1eaf50", key: nelo-hume-naba-nuge}}
    - {call: room.investigate, args: {name: steel loom}}
    - call: room.operate
      args: {name: steel loom, inputs: {left: "16512570466741268772051953138", right: "14177127719930749460"}}
    - {call: room.investigate, args: {name: pewter radio}}
    - {call: room.operate, args: {name: pewter radio, inputs: {region: vuva-doko-vige-hopu}}}
    - {call: room.investigate, args: {name: zinc token}}
    - {call: room.investigate, args: {name: mahogany locker}}
    - {call: room.use_item, args: {item: zinc token, target: mahogany locker}}
    - {call: room.investigate, args: {name: waxed menu}}
    - {call: room.investigate, args: {name: copper press}}
    - call: room.operate
      args: {name: copper press, inputs: {ledger: "0x64ac42920a543dc6", year: "4342927668459717"}}
    - {call: room.investigate, args: {name: bamboo bureau}}
    - {call: room.operate, args: {name: bamboo bureau, inputs: {code: "0xd3cba22b495254af"}}}
    - {call: room.investigate, args: {name: oak crate}}
    - {call: room.operate, args: {name: oak crate, inputs: {code: "3306216744602749"}}}
    - {call: room.investigate, args: {name: stained label}}
    - {call: room.investigate, args: {name: pewter automaton}}
    - {call: room.operate, args: {name: pewter automaton, inputs: {data: "0x5cbc6d8b361ee683"}}}
    - {call: room.investigate, args: {name: crisp ticket}}
    - {call: room.investigate, args: {name: lacquered wardrobe}}
    - {call: room.operate, args: {name: lacquered wardrobe, inputs: {code: "0xfc717fd8dbcdf5e7"}}}
    - {call: room.investigate, args: {name: riveted radio}}
    - {call: room.operate, args: {name: riveted radio, inputs: {data: "0x25f547db0f32255a"}}}
    - {call: room.investigate, args: {name: maple door}}
    - {call: room.submit_answer, args: {answer: "17737723555204232925"}}
    - {say: The door is open.}
