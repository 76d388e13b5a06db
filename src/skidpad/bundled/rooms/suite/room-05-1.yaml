# Made by `skidpad generate rooms --nodes 5 --seed 0`. This file holds the solution.
skidpad: 1
id: room-05-1
graded_by: task
max_steps: 35
instruction: >-
  Escape this locked room. Look around, investigate things and follow their clues to the door's answer, then
  submit it. Some things are hidden until others are solved, and some are of no use. You have 35 tool calls.
toolkits: [room]
user: {replies: [The door is still shut. Keep going., The door is still shut. Keep going.]}
goals: [{name: opened the door, when: "state.room.things.exists(t, t.kind == 'door' && t.solved)"}]
state:
  room:
    things:
      - name: bamboo door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: Enter the result from the machine that bears a yellow comet.
            source: copper projector
            value: "1934617725879263082"
      - {name: bronze peg, kind: item, mark: red fox, hidden_by: polished loom}
      - name: copper projector
        kind: machine
        mark: yellow comet
        template: gray_code
        secret: "9cef067e9f8a9ebdbb69f54bb463f5e6"
        inputs:
          - name: number
            type: integer
            clue: Enter what you get from the nickel switchboard.
            source: nickel switchboard
            value: "647911691623862591"
      - name: nickel switchboard
        kind: machine
        mark: green badger
        needs: bronze peg
        needs_clue: A socket in it is shaped for the bronze peg.
        template: fibonacci
        secret: "1278abe6a9969a5c298684761506f72e"
        inputs:
          - name: index
            type: integer
            clue: "Someone has pencilled: use what you get from the rusty telegraph."
            source: rusty telegraph
            value: "11026261656586586"
      - name: polished loom
        kind: machine
        mark: white moth
        template: sql_richest
        secret: bceabf90b6432873751ef3b1330a4359
        inputs:
          - name: ledger
            type: integer
            clue: Use what you get from the rusty telegraph.
            source: rusty telegraph
            value: "11026261656586586"
      - name: rusty telegraph
        kind: machine
        mark: brown star
        template: sql_total
        secret: "9a0ae5e2906358184980fab492235391"
        inputs:
          - name: ledger
            type: text
            clue: This one wants the first line of the torn envelope.
            source: torn envelope
            value: dofe-pafi-digo-siba
      - name: smudged envelope
        kind: note
        mark: grey spider
        decoy: true
        lines: [vave-jubu-rera-gove, "0x06b560d1abd7e80a"]
      - name: tarnished typewriter
        kind: machine
        mark: brown badger
        decoy: true
        template: sha256
        secret: a3db9b99605945da3497aa0deef0aba8
        inputs:
          - name: message
            type: text
            clue: Enter the hyphenated text on the smudged envelope.
            source: smudged envelope
            value: vave-jubu-rera-gove
      - name: torn envelope
        kind: note
        mark: violet spider
        lines: [dofe-pafi-digo-siba, fisi-fiba-jave-fovu]
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: torn envelope}}
    - {call: room.investigate, args: {name: rusty telegraph}}
    - {call: room.operate, args: {name: rusty telegraph, inputs: {ledger: dofe-pafi-digo-siba}}}
    - {call: room.investigate, args: {name: polished loom}}
    - {call: room.operate, args: {name: polished loom, inputs: {ledger: "11026261656586586"}}}
    - {call: room.investigate, args: {name: bronze peg}}
    - {call: room.investigate, args: {name: nickel switchboard}}
    - {call: room.use_item, args: {item: bronze peg, target: nickel switchboard}}
    - {call: room.operate, args: {name: nickel switchboard, inputs: {index: "11026261656586586"}}}
    - {call: room.investigate, args: {name: copper projector}}
    - {call: room.operate, args: {name: copper projector, inputs: {number: "647911691623862591"}}}
    - {call: room.investigate, args: {name: bamboo door}}
    - {call: room.submit_answer, args: {answer: "1934617725879263082"}}
    - {say: The door is open.}
