# Made by `skidpad generate rooms --nodes 15 --seed 0`. This file holds the solution.
skidpad: 1
id: room-15-4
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
      - {name: antique lever, kind: item, mark: yellow camel, decoy: true}
      - name: antique orrery
        kind: machine
        mark: blue thistle
        template: modular_product
        secret: "1c62728e22e55cacacf88dcf1dbc4534"
        inputs:
          - name: left
            type: integer
            clue: A tag says to copy in the fourth line of the note with the pink crab.
            source: glossy flyer
            value: "289112037471480"
          - name: right
            type: integer
            clue: "Someone has pencilled: use the second line of the note with the pink crab."
            source: glossy flyer
            value: "402426103036630"
      - name: antique press
        kind: machine
        mark: blue walrus
        hidden_by: chrome radio
        template: polynomial
        secret: d782007c12658e130059d4aa5bcf3fb6
        inputs:
          - name: point
            type: integer
            clue: A tag says to copy in what you get from the machine with the yellow lantern.
            source: riveted abacus
            value: "13028165049396869"
      - name: cedar door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: Enter the value produced by the machine marked with a blue walrus.
            source: antique press
            value: "2108083318965106099"
      - {name: chrome cog, kind: item, mark: brown camel, hidden_by: riveted console}
      - name: chrome radio
        kind: machine
        mark: violet stag
        template: topological_order
        secret: "3daff568131ccda6a1edb27f488d9eda"
        inputs:
          - name: plan
            type: hex
            clue: A tag says to copy in the output of the pewter teleprinter.
            source: pewter teleprinter
            value: "0x1bcb73b5f7007d1a"
      - name: chrome tabulator
        kind: machine
        mark: red lizard
        template: crc64
        secret: "9ccabc48259ddc924156547852e7672e"
        inputs:
          - name: message
            type: text
            clue: Enter the second line of the crumpled ticket.
            source: crumpled ticket
            value: bede-remo-zivi-redi
      - name: crumpled ticket
        kind: note
        mark: crimson beetle
        hidden_by: padded cabinet
        lines: ["0x656181f5233815b0", bede-remo-zivi-redi]
      - name: gilded radio
        kind: machine
        mark: scarlet stag
        decoy: true
        template: modular_product
        secret: c12c07b744b8b38328333b8349674c59
        inputs:
          - name: left
            type: integer
            clue: Enter the first line of the torn flyer.
            source: torn flyer
            value: "548819270160872"
          - name: right
            type: integer
            clue: "Someone has pencilled: use the smaller decimal number on the torn flyer."
            source: torn flyer
            value: "453958896578430"
      - name: glossy flyer
        kind: note
        mark: pink crab
        lines: ["401091565091392", "402426103036630", niki-nozu-suhu-navu, "289112037471480"]
      - name: iron loom
        kind: machine
        mark: yellow feather
        needs: sooty rod
        needs_clue: A socket in it is shaped for the item marked with a scarlet spider.
        template: fnv1a
        secret: "64ea11d21433f202c3135db313aa616f"
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the third line of the glossy flyer."
            source: glossy flyer
            value: niki-nozu-suhu-navu
      - name: padded cabinet
        kind: container
        mark: purple lantern
        needs: pewter lever
        needs_clue: It has a slot for the pewter lever.
      - {name: pewter lever, kind: item, mark: purple camel, hidden_by: walnut bureau}
      - name: pewter orrery
        kind: machine
        mark: green wolf
        needs: zinc rod
        needs_clue: A socket in it is shaped for the item marked with a violet fox.
        template: to_base32
        secret: e86dff159668db321f066c7d4dd153a4
        inputs:
          - name: message
            type: text
            clue: A tag says to copy in the result from the machine that bears a blue turtle.
            source: riveted console
            value: mubi-jora-zihu-lumo
      - name: pewter teleprinter
        kind: machine
        mark: white leaf
        template: crc64
        secret: "113e8cfcb8d49452fd9f214f37fadd35"
        inputs:
          - name: message
            type: text
            clue: It takes the output of the pewter orrery.
            source: pewter orrery
            value: "4VTLKTO44O55KYO4SOFLC2O44JTLTXY"
      - name: polished tabulator
        kind: machine
        mark: black lizard
        decoy: true
        template: xor
        secret: "189e0fc0698f963bb02815cf6920ce3b"
        inputs:
          - name: data
            type: hex
            clue: Enter the first line of the note that bears a brown tiger.
            source: singed ticket
            value: "0xb76d802dfd11d5a4"
          - name: key
            type: hex
            clue: Use the second line of the singed ticket.
            source: singed ticket
            value: "0x8197d62a4811866a"
      - name: riveted abacus
        kind: machine
        mark: yellow lantern
        hidden_by: chrome tabulator
        template: spanning_tree
        secret: ec88be3f12dbb28d7998d49e3cc30f3f
        inputs:
          - name: network
            type: hex
            clue: "Someone has pencilled: use the output of the pewter teleprinter."
            source: pewter teleprinter
            value: "0x1bcb73b5f7007d1a"
      - name: riveted console
        kind: machine
        mark: blue turtle
        template: sql_richest
        secret: d29480d1fbc0cbeff81cca92cc7e6d94
        inputs:
          - name: ledger
            type: integer
            clue: A tag says to copy in the value produced by the machine marked with a yellow feather.
            source: iron loom
            value: "18179666095869668890"
      - name: singed ticket
        kind: note
        mark: brown tiger
        decoy: true
        lines: ["0xb76d802dfd11d5a4", "0x8197d62a4811866a", gano-sona-duna-fezu]
      - {name: sooty rod, kind: item, mark: scarlet spider, hidden_by: antique orrery}
      - name: torn flyer
        kind: note
        mark: blue crab
        decoy: true
        lines: ["548819270160872", "453958896578430", "0x5fa57092fe29bcaf"]
      - name: walnut bureau
        kind: container
        mark: pink ladder
        hidden_by: iron loom
        needs: chrome cog
        needs_clue: It has a slot for the chrome cog.
      - {name: zinc rod, kind: item, mark: violet fox, hidden_by: padded cabinet}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: glossy flyer}}
    - {call: room.investigate, args: {name: antique orrery}}
    - call: room.operate
      args: {name: antique orrery, inputs: {left: "289112037471480", right: "402426103036630"}}
    - {call: room.investigate, args: {name: sooty rod}}
    - {call: room.investigate, args: {name: iron loom}}
    - {call: room.use_item, args: {item: sooty rod, target: iron loom}}
    - {call: room.operate, args: {name: iron loom, inputs: {message: niki-nozu-suhu-navu}}}
    - {call: room.investigate, args: {name: riveted console}}
    - {call: room.operate, args: {name: riveted console, inputs: {ledger: "18179666095869668890"}}}
    - {call: room.investigate, args: {name: chrome cog}}
    - {call: room.investigate, args: {name: walnut bureau}}
    - {call: room.use_item, args: {item: chrome cog, target: walnut bureau}}
    - {call: room.investigate, args: {name: pewter lever}}
    - {call: room.investigate, args: {name: padded cabinet}}
    - {call: room.use_item, args: {item: pewter lever, target: padded cabinet}}
    - {call: room.investigate, args: {name: crumpled ticket}}
    - {call: room.investigate, args: {name: chrome tabulator}}
    - {call: room.operate, args: {name: chrome tabulator, inputs: {message: bede-remo-zivi-redi}}}
    - {call: room.investigate, args: {name: zinc rod}}
    - {call: room.investigate, args: {name: pewter orrery}}
    - {call: room.use_item, args: {item: zinc rod, target: pewter orrery}}
    - {call: room.operate, args: {name: pewter orrery, inputs: {message: mubi-jora-zihu-lumo}}}
    - {call: room.investigate, args: {name: pewter teleprinter}}
    - call: room.operate
      args: {name: pewter teleprinter, inputs: {message: "4VTLKTO44O55KYO4SOFLC2O44JTLTXY"}}
    - {call: room.investigate, args: {name: chrome radio}}
    - {call: room.operate, args: {name: chrome radio, inputs: {plan: "0x1bcb73b5f7007d1a"}}}
    - {call: room.investigate, args: {name: riveted abacus}}
    - {call: room.operate, args: {name: riveted abacus, inputs: {network: "0x1bcb73b5f7007d1a"}}}
    - {call: room.investigate, args: {name: antique press}}
    - {call: room.operate, args: {name: antique press, inputs: {point: "13028165049396869"}}}
    - {call: room.investigate, args: {name: cedar door}}
    - {call: room.submit_answer, args: {answer: "2108083318965106099"}}
    - {say: The door is open.}
