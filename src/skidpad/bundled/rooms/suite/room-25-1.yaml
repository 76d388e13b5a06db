# Made by `skidpad generate rooms --nodes 25 --seed 0`. This file holds the solution.
skidpad: 1
id: room-25-1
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
      - name: bamboo coffer
        kind: container
        mark: purple walrus
        inputs:
          - name: code
            type: hex
            clue: Enter what you get from the bronze orrery.
            source: bronze orrery
            value: "0xc0ce94b4535c7cd4ce536eb4f8ce5385655c0d"
      - name: battered cupboard
        kind: container
        mark: teal magpie
        needs: rusty disc
        needs_clue: Nothing moves without the rusty disc.
      - name: birch wardrobe
        kind: container
        mark: brown tower
        hidden_by: tin calculator
        inputs:
          - name: code
            type: hex
            clue: It takes the output of the machine marked with a red comet.
            source: tin tabulator
            value: "0xe9ea7d9efdd7ee31"
      - name: brass engine
        kind: machine
        mark: white moon
        hidden_by: bamboo coffer
        template: chinese_remainder
        secret: bcc6994301d6d0ca894b804d1862907a
        inputs:
          - name: first
            type: integer
            clue: Enter the value produced by the machine with the violet lobster.
            source: enamelled teleprinter
            value: "32185058881885989"
          - name: second
            type: integer
            clue: A tag says to copy in the result from the tin calculator.
            source: tin calculator
            value: "435612457175696009422442543250960"
      - name: bronze orrery
        kind: machine
        mark: black walrus
        hidden_by: warped coffer
        template: to_bytes
        secret: b8b8cf9ae6776b30427a8cd1dbcf1d27
        inputs:
          - name: message
            type: text
            clue: It takes the first line of the note from inside the battered cupboard.
            source: faded telegram
            value: tovi-sugo-lijo-fase
      - name: carved wardrobe
        kind: container
        mark: crimson wolf
        inputs:
          - name: code
            type: integer
            clue: Enter the second line of the crumpled ticket.
            source: crumpled ticket
            value: "533371447192239"
      - {name: chrome lever, kind: item, mark: violet magpie, hidden_by: rusty gramophone}
      - name: crumpled ticket
        kind: note
        mark: purple fox
        lines: ["402520605364567", "533371447192239", dehe-gafo-mifu-dika, bifa-lata-nuhu-pipa]
      - name: curled label
        kind: note
        mark: green lizard
        hidden_by: warped coffer
        lines: ["504884242022567", ralu-popi-kebi-puvu]
      - name: dented press
        kind: machine
        mark: grey comet
        hidden_by: narrow cabinet
        needs: scratched handle
        needs_clue: A socket in it is shaped for the scratched handle.
        template: fibonacci
        secret: "5adae727cca2553f4bdc788c0431c51c"
        inputs:
          - name: index
            type: integer
            clue: "Someone has pencilled: use the output of the machine marked with a grey tiger."
            source: nickel gramophone
            value: "18398373075705961644"
      - name: elm door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: This one wants the value produced by the brass engine.
            source: brass engine
            value: "31921538740343987847146138642"
      - name: enamelled engine
        kind: machine
        mark: brown moon
        decoy: true
        template: spanning_tree
        secret: "25a9b8a2614b4ea21fa8dc1427eef1f7"
        inputs:
          - name: network
            type: hex
            clue: "Someone has pencilled: use the only hex value written on the note with the pink badger."
            source: waxed label
            value: "0xa2eed9b96ec73d17"
      - {name: enamelled lever, kind: item, mark: black magpie, decoy: true}
      - name: enamelled teleprinter
        kind: machine
        mark: violet lobster
        hidden_by: birch wardrobe
        template: modular_inverse
        secret: "40a049df3ad43c79560beab98a58662e"
        inputs:
          - name: number
            type: integer
            clue: Enter the value produced by the tin calculator.
            source: tin calculator
            value: "435612457175696009422442543250960"
      - name: faded telegram
        kind: note
        mark: grey turtle
        hidden_by: battered cupboard
        lines: [tovi-sugo-lijo-fase, "0xb779a5d678189401"]
      - name: faded ticket
        kind: note
        mark: grey fox
        decoy: true
        lines: [gomu-furi-hili-bofo, "0x3e5eb91bcee6dae2"]
      - {name: gilded handle, kind: item, mark: pink turtle, decoy: true}
      - name: iron calculator
        kind: machine
        mark: black lantern
        decoy: true
        template: sha256
        secret: "7aa850479ed95c8e500ac7b1dcaf20fe"
        inputs:
          - name: message
            type: text
            clue: Enter the only hyphenated text written on the faded ticket.
            source: faded ticket
            value: gomu-furi-hili-bofo
      - name: iron console
        kind: machine
        mark: brown stag
        template: chinese_remainder
        secret: b60e7ae405c0825515e6f439ba8d5c69
        inputs:
          - name: first
            type: integer
            clue: "Someone has pencilled: use the output of the nickel gramophone."
            source: nickel gramophone
            value: "18398373075705961644"
          - name: second
            type: integer
            clue: Use the first line of the crumpled ticket.
            source: crumpled ticket
            value: "402520605364567"
      - name: laminated label
        kind: note
        mark: grey badger
        hidden_by: carved wardrobe
        lines: [pika-rapu-hinu-livu, "410081204122394"]
      - name: narrow cabinet
        kind: container
        mark: yellow wolf
        needs: scratched crank
        needs_clue: It has a slot for the item with the purple leaf.
      - name: nickel gramophone
        kind: machine
        mark: grey tiger
        template: fnv1a
        secret: "93951b52267fc40fda4e538189bbec76"
        inputs:
          - name: message
            type: text
            clue: It takes the first line of the note kept inside the carved wardrobe.
            source: laminated label
            value: pika-rapu-hinu-livu
      - name: pewter switchboard
        kind: machine
        mark: pink magpie
        hidden_by: squat casket
        template: multiply_add
        secret: "827717762939440ac34e5bc12aa7662b"
        inputs:
          - name: left
            type: integer
            clue: It takes the result from the iron console.
            source: iron console
            value: "65148912356387852841324334542"
          - name: right
            type: integer
            clue: "Someone has pencilled: use the output of the dented press."
            source: dented press
            value: "862796696419214780"
      - name: polished engine
        kind: machine
        mark: violet moon
        template: topological_order
        secret: "2c27e86a8c635852f8dc43848d77f06a"
        inputs:
          - name: plan
            type: hex
            clue: "Someone has pencilled: use the result from the rusty gramophone."
            source: rusty gramophone
            value: "0x384fc822f7c722f322f77953ee53f7894f8922"
      - {name: rusty disc, kind: item, mark: purple lizard, hidden_by: narrow cabinet}
      - name: rusty gramophone
        kind: machine
        mark: black badger
        template: to_bytes
        secret: cd77be033f7784150cfc5e519a53f54f
        inputs:
          - name: message
            type: text
            clue: Enter the fourth line of the crumpled ticket.
            source: crumpled ticket
            value: bifa-lata-nuhu-pipa
      - {name: scratched crank, kind: item, mark: purple leaf}
      - {name: scratched handle, kind: item, mark: black camel, hidden_by: narrow cabinet}
      - name: squat casket
        kind: container
        mark: violet toad
        inputs:
          - name: code
            type: hex
            clue: "Someone has pencilled: use the value produced by the rusty gramophone."
            source: rusty gramophone
            value: "0x384fc822f7c722f322f77953ee53f7894f8922"
      - {name: steel handle, kind: item, mark: white whale, hidden_by: studded coffer}
      - name: studded coffer
        kind: container
        mark: white wren
        hidden_by: dented press
        needs: chrome lever
        needs_clue: It has a slot for the chrome lever.
      - name: tin calculator
        kind: machine
        mark: teal lantern
        hidden_by: tin projector
        template: multiply_add
        secret: "29361f775754ef46024bc3245719067f"
        inputs:
          - name: left
            type: integer
            clue: It takes the output of the machine that bears a grey comet.
            source: dented press
            value: "862796696419214780"
          - name: right
            type: integer
            clue: A tag says to copy in the decimal number on the note that bears a green lizard.
            source: curled label
            value: "504884242022567"
      - name: tin engine
        kind: machine
        mark: yellow crab
        decoy: true
        template: shortest_path
        secret: "7f40b580902bb7739ef3a73349547a51"
        inputs:
          - name: region
            type: text
            clue: This one wants the only hyphenated text written on the note with the black lizard.
            source: torn label
            value: duto-tapa-jopi-bure
      - name: tin projector
        kind: machine
        mark: pink newt
        template: modular_inverse
        secret: c5494b33da307f90084c9d6ae039bc0b
        inputs:
          - name: number
            type: integer
            clue: This one wants the value produced by the pewter switchboard.
            source: pewter switchboard
            value: "56210266356396400886751869879393487018478415567"
      - name: tin tabulator
        kind: machine
        mark: red comet
        template: sha256
        secret: "14549224403c05687a02fdc0f85e0a32"
        inputs:
          - name: message
            type: text
            clue: It takes the result from the machine marked with a violet moon.
            source: polished engine
            value: keto-sazo-honu-bira
      - name: torn label
        kind: note
        mark: black lizard
        decoy: true
        lines: [duto-tapa-jopi-bure, "0xf53059256967a042"]
      - name: warped coffer
        kind: container
        mark: teal swan
        hidden_by: pewter switchboard
        needs: steel handle
        needs_clue: A socket in it is shaped for the steel handle.
      - name: waxed label
        kind: note
        mark: pink badger
        decoy: true
        lines: ["0xa2eed9b96ec73d17", "526485586183494"]
      - {name: zinc handle, kind: item, mark: teal badger, decoy: true}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: crumpled ticket}}
    - {call: room.investigate, args: {name: carved wardrobe}}
    - {call: room.operate, args: {name: carved wardrobe, inputs: {code: "533371447192239"}}}
    - {call: room.investigate, args: {name: laminated label}}
    - {call: room.investigate, args: {name: nickel gramophone}}
    - {call: room.operate, args: {name: nickel gramophone, inputs: {message: pika-rapu-hinu-livu}}}
    - {call: room.investigate, args: {name: iron console}}
    - call: room.operate
      args: {name: iron console, inputs: {first: "18398373075705961644", second: "402520605364567"}}
    - {call: room.investigate, args: {name: rusty gramophone}}
    - {call: room.operate, args: {name: rusty gramophone, inputs: {message: bifa-lata-nuhu-pipa}}}
    - {call: room.investigate, args: {name: scratched crank}}
    - {call: room.investigate, args: {name: narrow cabinet}}
    - {call: room.use_item, args: {item: scratched crank, target: narrow cabinet}}
    - {call: room.investigate, args: {name: squat casket}}
    - call: room.operate
      args: {name: squat casket, inputs: {code: "0x384fc822f7c722f322f77953ee53f7894f8922"}}
    - {call: room.investigate, args: {name: scratched handle}}
    - {call: room.investigate, args: {name: dented press}}
    - {call: room.use_item, args: {item: scratched handle, target: dented press}}
    - {call: room.operate, args: {name: dented press, inputs: {index: "18398373075705961644"}}}
    - {call: room.investigate, args: {name: pewter switchboard}}
    - call: room.operate
      args:
        name: pewter switchboard
        inputs: {left: "65148912356387852841324334542", right: "862796696419214780"}
    - {call: room.investigate, args: {name: chrome lever}}
    - {call: room.investigate, args: {name: studded coffer}}
    - {call: room.use_item, args: {item: chrome lever, target: studded coffer}}
    - {call: room.investigate, args: {name: polished engine}}
    - call: room.operate
      args: {name: polished engine, inputs: {plan: "0x384fc822f7c722f322f77953ee53f7894f8922"}}
    - {call: room.investigate, args: {name: tin projector}}
    - call: room.operate
      args: {name: tin projector, inputs: {number: "56210266356396400886751869879393487018478415567"}}
    - {call: room.investigate, args: {name: steel handle}}
    - {call: room.investigate, args: {name: warped coffer}}
    - {call: room.use_item, args: {item: steel handle, target: warped coffer}}
    - {call: room.investigate, args: {name: rusty disc}}
    - {call: room.investigate, args: {name: battered cupboard}}
    - {call: room.use_item, args: {item: rusty disc, target: battered cupboard}}
    - {call: room.investigate, args: {name: faded telegram}}
    - {call: room.investigate, args: {name: bronze orrery}}
    - {call: room.operate, args: {name: bronze orrery, inputs: {message: tovi-sugo-lijo-fase}}}
    - {call: room.investigate, args: {name: tin tabulator}}
    - {call: room.operate, args: {name: tin tabulator, inputs: {message: keto-sazo-honu-bira}}}
    - {call: room.investigate, args: {name: curled label}}
    - {call: room.investigate, args: {name: tin calculator}}
    - call: room.operate
      args: {name: tin calculator, inputs: {left: "862796696419214780", right: "504884242022567"}}
    - {call: room.investigate, args: {name: birch wardrobe}}
    - {call: room.operate, args: {name: birch wardrobe, inputs: {code: "0xe9ea7d9efdd7ee31"}}}
    - {call: room.investigate, args: {name: enamelled teleprinter}}
    - call: room.operate
      args: {name: enamelled teleprinter, inputs: {number: "435612457175696009422442543250960"}}
    - {call: room.investigate, args: {name: bamboo coffer}}
    - call: room.operate
      args: {name: bamboo coffer, inputs: {code: "0xc0ce94b4535c7cd4ce536eb4f8ce5385655c0d"}}
    - {call: room.investigate, args: {name: brass engine}}
    - call: room.operate
      args:
        name: brass engine
        inputs: {first: "32185058881885989", second: "435612457175696009422442543250960"}
    - {call: room.investigate, args: {name: elm door}}
    - {call: room.submit_answer, args: {answer: "31921538740343987847146138642"}}
    - {say: The door is open.}
