# Made by `skidpad generate rooms --nodes 10 --seed 0`. This file holds the solution.
skidpad: 1
id: room-10-1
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
      - name: brass console
        kind: machine
        mark: teal crab
        template: sql_richest
        secret: "77e9fdb045341b974fe184662835e024"
        inputs:
          - name: ledger
            type: integer
            clue: It takes the value produced by the machine marked with a white crow.
            source: heavy automaton
            value: "4440140939785529193"
      - name: brass orrery
        kind: machine
        mark: crimson lynx
        hidden_by: cedar locker
        template: rc4
        secret: "69f49b7186df11bf7c262f4bf853b232"
        inputs:
          - name: data
            type: hex
            clue: This one wants the result from the heavy switchboard.
            source: heavy switchboard
            value: "0x026fd115e94853a3"
          - name: key
            type: text
            clue: Enter the output of the machine with the teal crab.
            source: brass console
            value: naju-kopi-zaza-bodu
      - name: cedar locker
        kind: container
        mark: blue whale
        inputs:
          - name: code
            type: integer
            clue: A tag says to copy in the result from the enamelled loom.
            source: enamelled loom
            value: "743459507842229485"
      - name: copper automaton
        kind: machine
        mark: white wheel
        decoy: true
        template: sha256
        secret: b53bdf0a59c597b91784b27e4a6bbc27
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the only hyphenated text written on the crisp napkin."
            source: crisp napkin
            value: guna-rusi-rigu-loho
      - name: crisp napkin
        kind: note
        mark: teal whale
        decoy: true
        lines: [guna-rusi-rigu-loho, "302421716312547"]
      - {name: dented cog, kind: item, mark: violet beetle}
      - name: enamelled loom
        kind: machine
        mark: white bell
        needs: riveted disc
        needs_clue: A socket in it is shaped for the item with the grey crab.
        template: polynomial
        secret: "889e8e07a6cf048fffa2a847867f1c54"
        inputs:
          - name: point
            type: integer
            clue: Use the output of the machine with the white crow.
            source: heavy automaton
            value: "4440140939785529193"
      - {name: glossy napkin, kind: note, mark: black whale, lines: ["358569276084261", "521855298438269"]}
      - name: heavy automaton
        kind: machine
        mark: white crow
        hidden_by: mahogany cabinet
        template: rsa
        secret: "18b1921d7dc00ef2db6cfbedd5d421ef"
        inputs:
          - name: number
            type: integer
            clue: It takes the smaller decimal number on the glossy napkin.
            source: glossy napkin
            value: "358569276084261"
      - name: heavy switchboard
        kind: machine
        mark: crimson lobster
        template: sha256
        secret: ceb200130e35b4f4403e8279d880792b
        inputs:
          - name: message
            type: text
            clue: This one wants the output of the machine that bears a teal crab.
            source: brass console
            value: naju-kopi-zaza-bodu
      - name: mahogany cabinet
        kind: container
        mark: grey lynx
        needs: dented cog
        needs_clue: A socket in it is shaped for the dented cog.
      - name: painted door
        kind: door
        inputs:
          - name: answer
            type: hex
            clue: Use the value produced by the slender teleprinter.
            source: slender teleprinter
            value: "0xcf0e0b7b1d350bff"
      - name: pinned label
        kind: note
        mark: scarlet whale
        decoy: true
        lines: ["394928515524038", neki-guji-betu-kozi]
      - name: polished teleprinter
        kind: machine
        mark: purple lantern
        decoy: true
        template: sql_richest
        secret: "1f3253645177eef73ecb901c9bf2ab6b"
        inputs:
          - name: ledger
            type: integer
            clue: Use the only decimal number written on the note marked with a scarlet whale.
            source: pinned label
            value: "394928515524038"
      - {name: riveted disc, kind: item, mark: grey crab, hidden_by: heavy automaton}
      - name: slender teleprinter
        kind: machine
        mark: blue lantern
        template: sha3
        secret: "558428f5fd1e26da92114f4845e8a4c3"
        inputs:
          - name: data
            type: hex
            clue: A tag says to copy in the result from the brass orrery.
            source: brass orrery
            value: "0x3da7b1e7bc6142a5"
      - {name: sooty disc, kind: item, mark: white crab, decoy: true}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: dented cog}}
    - {call: room.investigate, args: {name: mahogany cabinet}}
    - {call: room.use_item, args: {item: dented cog, target: mahogany cabinet}}
    - {call: room.investigate, args: {name: glossy napkin}}
    - {call: room.investigate, args: {name: heavy automaton}}
    - {call: room.operate, args: {name: heavy automaton, inputs: {number: "358569276084261"}}}
    - {call: room.investigate, args: {name: brass console}}
    - {call: room.operate, args: {name: brass console, inputs: {ledger: "4440140939785529193"}}}
    - {call: room.investigate, args: {name: riveted disc}}
    - {call: room.investigate, args: {name: enamelled loom}}
    - {call: room.use_item, args: {item: riveted disc, target: enamelled loom}}
    - {call: room.operate, args: {name: enamelled loom, inputs: {point: "4440140939785529193"}}}
    - {call: room.investigate, args: {name: heavy switchboard}}
    - {call: room.operate, args: {name: heavy switchboard, inputs: {message: naju-kopi-zaza-bodu}}}
    - {call: room.investigate, args: {name: cedar locker}}
    - {call: room.operate, args: {name: cedar locker, inputs: {code: "743459507842229485"}}}
    - {call: room.investigate, args: {name: brass orrery}}
    - call: room.operate
      args: {name: brass orrery, inputs: {data: "0x026fd115e94853a3", key: naju-kopi-zaza-bodu}}
    - {call: room.investigate, args: {name: slender teleprinter}}
    - {call: room.operate, args: {name: slender teleprinter, inputs: {data: "0x3da7b1e7bc6142a5"}}}
    - {call: room.investigate, args: {name: painted door}}
    - {call: room.submit_answer, args: {answer: "0xcf0e0b7b1d350bff"}}
    - {say: The door is open.}
