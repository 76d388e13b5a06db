# Made by `skidpad generate rooms --nodes 10 --seed 0`. This file holds the solution.
skidpad: 1
id: room-10-4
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
      - name: bamboo door
        kind: door
        inputs:
          - name: answer
            type: text
            clue: Use what you get from the machine marked with a pink camel.
            source: tarnished automaton
            value: xcKS-auKo-woao-7S6c
      - name: brass tabulator
        kind: machine
        mark: purple falcon
        decoy: true
        template: gray_code
        secret: a636143efa396c2adb01e533a49e0ab7
        inputs:
          - name: number
            type: integer
            clue: This one wants the only decimal number written on the note with the purple badger.
            source: damp receipt
            value: "433692371543311"
      - {name: chrome disc, kind: item, mark: violet wren, hidden_by: slender automaton}
      - name: damp receipt
        kind: note
        mark: purple badger
        decoy: true
        lines: ["433692371543311", "0x85bcaf4d5ea49d45"]
      - name: dented tabulator
        kind: machine
        mark: crimson falcon
        template: sha256
        secret: fe258860b8d74f2279fd352a412f120d
        inputs:
          - name: message
            type: text
            clue: This one wants the second line of the note from inside the warped wardrobe.
            source: pinned napkin
            value: foki-veno-zeru-hege
      - name: folded napkin
        kind: note
        mark: brown crown
        decoy: true
        lines: ["0x530cd098199c5742", pote-jora-sobe-rodu, "533282890842427"]
      - name: grubby ticket
        kind: note
        mark: pink magpie
        hidden_by: oak chest
        lines: ["468173739907461", kufe-vabe-tuto-vuzo]
      - name: narrow chest
        kind: container
        mark: green ladder
        inputs:
          - name: code
            type: text
            clue: Enter the second line of the note with the crimson badger.
            source: smudged receipt
            value: gemu-lego-gela-kite
      - name: nickel press
        kind: machine
        mark: violet falcon
        template: blake2
        secret: "14e9849fb6d109d94fe5fb04255d1c9d"
        inputs:
          - name: number
            type: integer
            clue: Enter the only decimal number written on the note marked with a pink magpie.
            source: grubby ticket
            value: "468173739907461"
      - name: oak chest
        kind: container
        mark: green heron
        needs: chrome disc
        needs_clue: A socket in it is shaped for the item that bears a violet wren.
      - {name: pewter medallion, kind: item, mark: scarlet heron, hidden_by: nickel press}
      - name: pinned napkin
        kind: note
        mark: teal crown
        hidden_by: warped wardrobe
        lines: ["415840314933158", foki-veno-zeru-hege]
      - name: polished tabulator
        kind: machine
        mark: grey beetle
        decoy: true
        template: rc4
        secret: cb2d6956883895050a76b5f405c64202
        inputs:
          - name: data
            type: hex
            clue: Use the first line of the folded napkin.
            source: folded napkin
            value: "0x530cd098199c5742"
          - name: key
            type: text
            clue: Use the hyphenated text on the note marked with a brown crown.
            source: folded napkin
            value: pote-jora-sobe-rodu
      - {name: riveted medallion, kind: item, mark: violet heron, decoy: true}
      - name: slender automaton
        kind: machine
        mark: scarlet swan
        hidden_by: narrow chest
        template: square_root
        secret: "122dfc98e88623e06be751fe1e3b78eb"
        inputs:
          - name: number
            type: integer
            clue: This one wants the third line of the note that bears a crimson badger.
            source: smudged receipt
            value: "458891634694768"
      - name: smudged receipt
        kind: note
        mark: crimson badger
        lines: [zuda-gizo-zila-pumo, gemu-lego-gela-kite, "458891634694768"]
      - name: tarnished automaton
        kind: machine
        mark: pink camel
        template: substitution
        secret: "1bbf8894848caf866f7490957286c06d"
        inputs:
          - name: message
            type: text
            clue: Use the result from the machine marked with a red newt.
            source: tarnished tabulator
            value: paje-dujo-modo-sera
      - name: tarnished tabulator
        kind: machine
        mark: red newt
        template: topological_order
        secret: "92908b38521e99d5afa89efceada657c"
        inputs:
          - name: plan
            type: hex
            clue: A tag says to copy in the output of the machine marked with a crimson falcon.
            source: dented tabulator
            value: "0x4bec120dd8c59e57"
      - name: warped wardrobe
        kind: container
        mark: green wren
        needs: pewter medallion
        needs_clue: It has a slot for the pewter medallion.
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: smudged receipt}}
    - {call: room.investigate, args: {name: narrow chest}}
    - {call: room.operate, args: {name: narrow chest, inputs: {code: gemu-lego-gela-kite}}}
    - {call: room.investigate, args: {name: slender automaton}}
    - {call: room.operate, args: {name: slender automaton, inputs: {number: "458891634694768"}}}
    - {call: room.investigate, args: {name: chrome disc}}
    - {call: room.investigate, args: {name: oak chest}}
    - {call: room.use_item, args: {item: chrome disc, target: oak chest}}
    - {call: room.investigate, args: {name: grubby ticket}}
    - {call: room.investigate, args: {name: nickel press}}
    - {call: room.operate, args: {name: nickel press, inputs: {number: "468173739907461"}}}
    - {call: room.investigate, args: {name: pewter medallion}}
    - {call: room.investigate, args: {name: warped wardrobe}}
    - {call: room.use_item, args: {item: pewter medallion, target: warped wardrobe}}
    - {call: room.investigate, args: {name: pinned napkin}}
    - {call: room.investigate, args: {name: dented tabulator}}
    - {call: room.operate, args: {name: dented tabulator, inputs: {message: foki-veno-zeru-hege}}}
    - {call: room.investigate, args: {name: tarnished tabulator}}
    - {call: room.operate, args: {name: tarnished tabulator, inputs: {plan: "0x4bec120dd8c59e57"}}}
    - {call: room.investigate, args: {name: tarnished automaton}}
    - {call: room.operate, args: {name: tarnished automaton, inputs: {message: paje-dujo-modo-sera}}}
    - {call: room.investigate, args: {name: bamboo door}}
    - {call: room.submit_answer, args: {answer: xcKS-auKo-woao-7S6c}}
    - {say: The door is open.}
