# Made by `skidpad generate rooms --nodes 5 --seed 0`. This file holds the solution.
skidpad: 1
id: room-05-4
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
      - {name: antique key, kind: item, mark: yellow toad, hidden_by: painted locker}
      - name: creased bookmark
        kind: note
        mark: purple lantern
        decoy: true
        lines: ["495586358560329", huju-mopi-leti-tano]
      - name: crumpled bookmark
        kind: note
        mark: teal lantern
        hidden_by: squat trunk
        lines: ["0xb84e522777f2587b", hesi-tuna-sohi-kisu]
      - name: lacquered door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: "Someone has pencilled: use the value produced by the nickel teleprinter."
            source: nickel teleprinter
            value: "13667416499032562081"
      - {name: nickel handle, kind: item, mark: purple wolf}
      - name: nickel teleprinter
        kind: machine
        mark: grey bell
        template: fnv1a
        secret: "391bbe02c66933163c8b870e7534e808"
        inputs:
          - name: message
            type: text
            clue: It takes the only hyphenated text written on the crumpled bookmark.
            source: crumpled bookmark
            value: hesi-tuna-sohi-kisu
      - name: painted locker
        kind: container
        mark: blue moth
        needs: nickel handle
        needs_clue: Nothing moves without the item marked with a purple wolf.
      - name: squat trunk
        kind: container
        mark: white pike
        needs: antique key
        needs_clue: Nothing moves without the antique key.
      - name: zinc teleprinter
        kind: machine
        mark: violet bell
        decoy: true
        template: rsa
        secret: b3e012efbdaf777823a9eff61bffd771
        inputs:
          - name: number
            type: integer
            clue: Enter the first line of the creased bookmark.
            source: creased bookmark
            value: "495586358560329"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: nickel handle}}
    - {call: room.investigate, args: {name: painted locker}}
    - {call: room.use_item, args: {item: nickel handle, target: painted locker}}
    - {call: room.investigate, args: {name: antique key}}
    - {call: room.investigate, args: {name: squat trunk}}
    - {call: room.use_item, args: {item: antique key, target: squat trunk}}
    - {call: room.investigate, args: {name: crumpled bookmark}}
    - {call: room.investigate, args: {name: nickel teleprinter}}
    - {call: room.operate, args: {name: nickel teleprinter, inputs: {message: hesi-tuna-sohi-kisu}}}
    - {call: room.investigate, args: {name: lacquered door}}
    - {call: room.submit_answer, args: {answer: "13667416499032562081"}}
    - {say: The door is open.}
