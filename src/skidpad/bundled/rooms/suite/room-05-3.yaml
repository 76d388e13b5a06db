# Made by `skidpad generate rooms --nodes 5 --seed 0`. This file holds the solution.
skidpad: 1
id: room-05-3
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
            type: text
            clue: Enter what you get from the machine marked with a scarlet toad.
            source: polished tabulator
            value: "1--tqtuTMl2"
      - name: brittle coaster
        kind: note
        mark: crimson lobster
        decoy: true
        lines: ["358508211299424", "0x79be312022db6278"]
      - name: curled coaster
        kind: note
        mark: blue lobster
        lines: ["287805756988340", "402182670383103", "531169275456843"]
      - name: dented automaton
        kind: machine
        mark: black bee
        template: gray_code
        secret: da14f902bc78a360fa2d5dbb0a903042
        inputs:
          - name: number
            type: integer
            clue: It takes the second line of the note marked with a blue lobster.
            source: curled coaster
            value: "402182670383103"
      - name: polished abacus
        kind: machine
        mark: red ladder
        template: blake2
        secret: f8a35211e4ae3122f9412ef90a828c53
        inputs:
          - name: number
            type: integer
            clue: It takes the first line of the curled coaster.
            source: curled coaster
            value: "287805756988340"
      - {name: polished disc, kind: item, mark: purple thistle, hidden_by: dented automaton}
      - name: polished tabulator
        kind: machine
        mark: scarlet toad
        hidden_by: polished abacus
        needs: polished disc
        needs_clue: It has a slot for the item with the purple thistle.
        template: to_base64
        secret: "2b311deb9a64c61b891338e3555421ef"
        inputs:
          - name: data
            type: hex
            clue: This one wants what you get from the machine with the black fox.
            source: slender telegraph
            value: "0xdfefa0b200a3c7b0"
      - name: slender telegraph
        kind: machine
        mark: black fox
        template: sha3
        secret: ff519785769e44b2940b3f352bc3219b
        inputs:
          - name: data
            type: hex
            clue: A tag says to copy in the result from the polished abacus.
            source: polished abacus
            value: "0x7e16d5811b013748"
      - name: tin abacus
        kind: machine
        mark: white ladder
        decoy: true
        template: to_base58
        secret: "6e28832868043de585b0ad31c3ea6c43"
        inputs:
          - name: number
            type: integer
            clue: This one wants the first line of the brittle coaster.
            source: brittle coaster
            value: "358508211299424"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: curled coaster}}
    - {call: room.investigate, args: {name: polished abacus}}
    - {call: room.operate, args: {name: polished abacus, inputs: {number: "287805756988340"}}}
    - {call: room.investigate, args: {name: slender telegraph}}
    - {call: room.operate, args: {name: slender telegraph, inputs: {data: "0x7e16d5811b013748"}}}
    - {call: room.investigate, args: {name: dented automaton}}
    - {call: room.operate, args: {name: dented automaton, inputs: {number: "402182670383103"}}}
    - {call: room.investigate, args: {name: polished disc}}
    - {call: room.investigate, args: {name: polished tabulator}}
    - {call: room.use_item, args: {item: polished disc, target: polished tabulator}}
    - {call: room.operate, args: {name: polished tabulator, inputs: {data: "0xdfefa0b200a3c7b0"}}}
    - {call: room.investigate, args: {name: bamboo door}}
    - {call: room.submit_answer, args: {answer: "1--tqtuTMl2"}}
    - {say: The door is open.}
