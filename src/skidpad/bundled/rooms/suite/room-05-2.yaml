# Made by `skidpad generate rooms --nodes 5 --seed 0`. This file holds the solution.
skidpad: 1
id: room-05-2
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
      - name: battered door
        kind: door
        inputs:
          - name: answer
            type: hex
            clue: Enter the result from the machine with the black stag.
            source: riveted tabulator
            value: "0x64d3e96a8336b48f"
      - name: bronze teleprinter
        kind: machine
        mark: green leaf
        hidden_by: maple locker
        template: to_base58
        secret: fd3389dfffeeab9de12ad6ca3c41c589
        inputs:
          - name: number
            type: integer
            clue: Enter the value produced by the machine marked with a green star.
            source: tin automaton
            value: "464843154756345944"
      - name: glossy telegram
        kind: note
        mark: violet swan
        decoy: true
        lines: [luzo-jeki-rojo-roju, visi-dipa-pura-fezi]
      - name: maple locker
        kind: container
        mark: grey crab
        needs: nickel crank
        needs_clue: A socket in it is shaped for the item with the blue ladder.
      - {name: nickel crank, kind: item, mark: blue ladder, hidden_by: tin automaton}
      - {name: pinned telegram, kind: note, mark: scarlet swan, lines: ["510406963824375", "555731436501049"]}
      - name: riveted automaton
        kind: machine
        mark: yellow star
        decoy: true
        template: shortest_path
        secret: "10e118e09fb97a890d42d169c19cd498"
        inputs:
          - name: region
            type: text
            clue: "Someone has pencilled: use the first line of the note that bears a violet swan."
            source: glossy telegram
            value: luzo-jeki-rojo-roju
      - name: riveted tabulator
        kind: machine
        mark: black stag
        template: crc64
        secret: dff948dd5953ac6312070ae595f0896c
        inputs:
          - name: message
            type: text
            clue: Use the output of the bronze teleprinter.
            source: bronze teleprinter
            value: "1VEMtAfpEuM"
      - name: tin automaton
        kind: machine
        mark: green star
        template: modular_inverse
        secret: d3f48308a81744cb9e3ae75d08a3b884
        inputs:
          - name: number
            type: integer
            clue: A tag says to copy in the smaller decimal number on the note marked with a scarlet swan.
            source: pinned telegram
            value: "510406963824375"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: pinned telegram}}
    - {call: room.investigate, args: {name: tin automaton}}
    - {call: room.operate, args: {name: tin automaton, inputs: {number: "510406963824375"}}}
    - {call: room.investigate, args: {name: nickel crank}}
    - {call: room.investigate, args: {name: maple locker}}
    - {call: room.use_item, args: {item: nickel crank, target: maple locker}}
    - {call: room.investigate, args: {name: bronze teleprinter}}
    - {call: room.operate, args: {name: bronze teleprinter, inputs: {number: "464843154756345944"}}}
    - {call: room.investigate, args: {name: riveted tabulator}}
    - {call: room.operate, args: {name: riveted tabulator, inputs: {message: "1VEMtAfpEuM"}}}
    - {call: room.investigate, args: {name: battered door}}
    - {call: room.submit_answer, args: {answer: "0x64d3e96a8336b48f"}}
    - {say: The door is open.}
