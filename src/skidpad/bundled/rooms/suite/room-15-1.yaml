# Made by `skidpad generate rooms --nodes 15 --seed 0`. This file holds the solution.
skidpad: 1
id: room-15-1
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
      - {name: antique disc, kind: item, mark: black lynx, decoy: true}
      - name: bamboo cupboard
        kind: container
        mark: yellow spider
        hidden_by: dented press
        needs: zinc medallion
        needs_clue: It has a slot for the item that bears a pink turtle.
      - name: brass abacus
        kind: machine
        mark: pink thistle
        hidden_by: studded casket
        template: to_base58
        secret: "1a097c0d3a52da4adb8ffb14b7402f65"
        inputs:
          - name: number
            type: integer
            clue: Enter the output of the dented console.
            source: dented console
            value: "76268655544812265"
      - name: brittle photograph
        kind: note
        mark: pink lobster
        decoy: true
        lines: ["536308887749032", desi-sato-vijo-tate]
      - {name: bronze crank, kind: item, mark: white wheel, hidden_by: lacquered locker}
      - name: copper console
        kind: machine
        mark: pink newt
        decoy: true
        template: to_base58
        secret: "0b08ab09ebfabcc75c230d6eb8d07e57"
        inputs:
          - name: number
            type: integer
            clue: This one wants the decimal number on the note that bears a teal tower.
            source: crisp leaflet
            value: "495104857797966"
      - name: crisp leaflet
        kind: note
        mark: teal tower
        decoy: true
        lines: ["495104857797966", "0x7d444a0c2bd2f83c"]
      - name: crumpled leaflet
        kind: note
        mark: yellow tower
        hidden_by: bamboo cupboard
        lines: ["503165802260092", "500447482305513"]
      - name: dented console
        kind: machine
        mark: yellow newt
        template: modular_product
        secret: "0129bfa6a8848b4d51c42e4249c4f732"
        inputs:
          - name: left
            type: integer
            clue: Use the smaller decimal number on the note marked with a yellow tower.
            source: crumpled leaflet
            value: "500447482305513"
          - name: right
            type: integer
            clue: A tag says to copy in the result from the machine marked with a red stag.
            source: dented press
            value: "15114988981687434"
      - name: dented press
        kind: machine
        mark: red stag
        template: spanning_tree
        secret: "311f2eaeafc92e2aeaa127ad7bd7c1f4"
        inputs:
          - name: network
            type: hex
            clue: This one wants the output of the tin orrery.
            source: tin orrery
            value: "0x9cdef0c7ebd67863"
      - name: dusty trunk
        kind: container
        mark: blue badger
        needs: bronze crank
        needs_clue: It has a slot for the item marked with a white wheel.
      - name: heavy console
        kind: machine
        mark: purple ladder
        hidden_by: lacquered casket
        needs: steel token
        needs_clue: It has a slot for the steel token.
        template: hmac_sha512
        secret: db95b207609e8d36d9f0285a8bc1b0bb
        inputs:
          - name: message
            type: text
            clue: Enter the output of the brass abacus.
            source: brass abacus
            value: xZjWbnaEbG
          - name: key
            type: hex
            clue: "Someone has pencilled: use the result from the tin orrery."
            source: tin orrery
            value: "0x9cdef0c7ebd67863"
      - {name: heavy disc, kind: item, mark: crimson lynx, hidden_by: dusty trunk}
      - name: lacquered casket
        kind: container
        mark: blue bee
        inputs:
          - name: code
            type: hex
            clue: This one wants what you get from the machine marked with a teal wheel.
            source: tin orrery
            value: "0x9cdef0c7ebd67863"
      - name: lacquered locker
        kind: container
        mark: purple toad
        inputs:
          - name: code
            type: hex
            clue: Use the result from the rusty press.
            source: rusty press
            value: "0xff2fbf7cab731366"
      - name: rusty press
        kind: machine
        mark: white lizard
        template: rc4
        secret: "86ae52197a60a30b3c540e75d3e04ab0"
        inputs:
          - name: data
            type: hex
            clue: "Someone has pencilled: use the fourth line of the note marked with a blue lobster."
            source: torn label
            value: "0x50905b4de70402b3"
          - name: key
            type: text
            clue: A tag says to copy in the second line of the torn label.
            source: torn label
            value: favo-jemo-zosa-saga
      - name: squat door
        kind: door
        inputs:
          - name: answer
            type: hex
            clue: This one wants the output of the heavy console.
            source: heavy console
            value: "0x0edadd80fb6835db"
      - name: steel press
        kind: machine
        mark: brown lizard
        decoy: true
        template: fibonacci
        secret: "35df504c14116bf0c7449b2fc1383747"
        inputs:
          - name: index
            type: integer
            clue: Use the first line of the brittle photograph.
            source: brittle photograph
            value: "536308887749032"
      - {name: steel token, kind: item, mark: red crab, hidden_by: brass abacus}
      - name: studded casket
        kind: container
        mark: purple moth
        needs: heavy disc
        needs_clue: Nothing moves without the item with the crimson lynx.
      - name: tin orrery
        kind: machine
        mark: teal wheel
        template: sha256
        secret: ea6e511f8655e2b69dab64a3459ca831
        inputs:
          - name: message
            type: text
            clue: A tag says to copy in the third line of the note marked with a blue lobster.
            source: torn label
            value: lomu-zape-haju-mudo
      - name: torn label
        kind: note
        mark: blue lobster
        lines: ["0xe579d1d54a7bd549", favo-jemo-zosa-saga, lomu-zape-haju-mudo, "0x50905b4de70402b3"]
      - {name: zinc medallion, kind: item, mark: pink turtle, hidden_by: lacquered locker}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: torn label}}
    - {call: room.investigate, args: {name: rusty press}}
    - call: room.operate
      args: {name: rusty press, inputs: {data: "0x50905b4de70402b3", key: favo-jemo-zosa-saga}}
    - {call: room.investigate, args: {name: lacquered locker}}
    - {call: room.operate, args: {name: lacquered locker, inputs: {code: "0xff2fbf7cab731366"}}}
    - {call: room.investigate, args: {name: bronze crank}}
    - {call: room.investigate, args: {name: dusty trunk}}
    - {call: room.use_item, args: {item: bronze crank, target: dusty trunk}}
    - {call: room.investigate, args: {name: heavy disc}}
    - {call: room.investigate, args: {name: studded casket}}
    - {call: room.use_item, args: {item: heavy disc, target: studded casket}}
    - {call: room.investigate, args: {name: tin orrery}}
    - {call: room.operate, args: {name: tin orrery, inputs: {message: lomu-zape-haju-mudo}}}
    - {call: room.investigate, args: {name: dented press}}
    - {call: room.operate, args: {name: dented press, inputs: {network: "0x9cdef0c7ebd67863"}}}
    - {call: room.investigate, args: {name: zinc medallion}}
    - {call: room.investigate, args: {name: bamboo cupboard}}
    - {call: room.use_item, args: {item: zinc medallion, target: bamboo cupboard}}
    - {call: room.investigate, args: {name: crumpled leaflet}}
    - {call: room.investigate, args: {name: dented console}}
    - call: room.operate
      args: {name: dented console, inputs: {left: "500447482305513", right: "15114988981687434"}}
    - {call: room.investigate, args: {name: lacquered casket}}
    - {call: room.operate, args: {name: lacquered casket, inputs: {code: "0x9cdef0c7ebd67863"}}}
    - {call: room.investigate, args: {name: brass abacus}}
    - {call: room.operate, args: {name: brass abacus, inputs: {number: "76268655544812265"}}}
    - {call: room.investigate, args: {name: steel token}}
    - {call: room.investigate, args: {name: heavy console}}
    - {call: room.use_item, args: {item: steel token, target: heavy console}}
    - call: room.operate
      args: {name: heavy console, inputs: {message: xZjWbnaEbG, key: "0x9cdef0c7ebd67863"}}
    - {call: room.investigate, args: {name: squat door}}
    - {call: room.submit_answer, args: {answer: "0x0edadd80fb6835db"}}
    - {say: The door is open.}
