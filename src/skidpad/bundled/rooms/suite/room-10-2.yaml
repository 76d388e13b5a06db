# Made by `skidpad generate rooms --nodes 10 --seed 0`. This file holds the solution.
skidpad: 1
id: room-10-2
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
      - name: antique gramophone
        kind: machine
        mark: yellow whale
        needs: heavy token
        needs_clue: Nothing moves without the heavy token.
        template: fnv1a
        secret: "8b3433e43cc22b102daa7ab71552c0d9"
        inputs:
          - name: message
            type: text
            clue: Enter the second line of the waxed postcard.
            source: waxed postcard
            value: fosu-namo-jino-pona
      - name: antique projector
        kind: machine
        mark: violet comet
        decoy: true
        template: modular_product
        secret: c81a70854f49d70489d71b9e64611c06
        inputs:
          - name: left
            type: integer
            clue: It takes the first line of the singed menu.
            source: singed menu
            value: "395836757175385"
          - name: right
            type: integer
            clue: It takes the smaller decimal number on the note with the grey lynx.
            source: singed menu
            value: "395109676876118"
      - name: birch cabinet
        kind: container
        mark: blue magpie
        hidden_by: zinc gramophone
        needs: rusty cog
        needs_clue: A socket in it is shaped for the rusty cog.
      - {name: brass key, kind: item, mark: brown fox, hidden_by: antique gramophone}
      - name: curled menu
        kind: note
        mark: teal lynx
        lines: ["458954108661819", mege-zeta-tako-jaba, vube-suji-goki-selu, "377482096340901"]
      - name: heavy projector
        kind: machine
        mark: teal fox
        template: rc4
        secret: d021cffa0cc78179bc99a1d49ed35d36
        inputs:
          - name: data
            type: hex
            clue: >-
              Someone has pencilled: use the only hex value written on the note kept inside the pine locker.
            source: pinned leaflet
            value: "0x39c3744d7bd5f76e"
          - name: key
            type: text
            clue: A tag says to copy in the third line of the note with the teal lynx.
            source: curled menu
            value: vube-suji-goki-selu
      - {name: heavy token, kind: item, mark: brown bee, hidden_by: narrow casket}
      - name: inky postcard
        kind: note
        mark: teal crab
        decoy: true
        lines: ["0xc68c1b3235ae366e", "391176836957538"]
      - name: lacquered door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: Enter the output of the machine that bears a grey wheel.
            source: pewter switchboard
            value: "3395099955457632"
      - name: narrow casket
        kind: container
        mark: red wheel
        hidden_by: birch cabinet
        inputs:
          - name: code
            type: integer
            clue: A tag says to copy in the value produced by the zinc gramophone.
            source: zinc gramophone
            value: "315515149040878507"
      - {name: nickel token, kind: item, mark: yellow bee, decoy: true}
      - name: pewter switchboard
        kind: machine
        mark: grey wheel
        template: sql_median
        secret: "1eaa6a5c6b0fca37b3ecfcb2d596e976"
        inputs:
          - name: ledger
            type: hex
            clue: Use the result from the machine that bears a teal fox.
            source: heavy projector
            value: "0xcc96079b3fa6ee1b"
          - name: year
            type: integer
            clue: "Someone has pencilled: use what you get from the machine with the yellow whale."
            source: antique gramophone
            value: "6510984163071659992"
      - name: pine locker
        kind: container
        mark: black heron
        needs: brass key
        needs_clue: Nothing moves without the brass key.
      - name: pinned leaflet
        kind: note
        mark: red crab
        hidden_by: pine locker
        lines: ["0x39c3744d7bd5f76e", dudu-feba-lifu-kele]
      - {name: rusty cog, kind: item, mark: scarlet crown, hidden_by: zinc gramophone}
      - name: scratched gramophone
        kind: machine
        mark: yellow falcon
        decoy: true
        template: sha3
        secret: dff0a2038e491f41c0f664b5e3c9a3b0
        inputs:
          - name: data
            type: hex
            clue: Enter the only hex value written on the inky postcard.
            source: inky postcard
            value: "0xc68c1b3235ae366e"
      - name: singed menu
        kind: note
        mark: grey lynx
        decoy: true
        lines: ["395836757175385", "395109676876118", "0x5a605666f530fefb"]
      - name: waxed postcard
        kind: note
        mark: white crab
        hidden_by: narrow casket
        lines: ["0xe9f23093c52d9c73", fosu-namo-jino-pona]
      - name: zinc gramophone
        kind: machine
        mark: green falcon
        template: modular_product
        secret: baa1987e66583691b023a8056fed9177
        inputs:
          - name: left
            type: integer
            clue: "Someone has pencilled: use the smaller decimal number on the curled menu."
            source: curled menu
            value: "377482096340901"
          - name: right
            type: integer
            clue: "Someone has pencilled: use the larger decimal number on the note with the teal lynx."
            source: curled menu
            value: "458954108661819"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: curled menu}}
    - {call: room.investigate, args: {name: zinc gramophone}}
    - call: room.operate
      args: {name: zinc gramophone, inputs: {left: "377482096340901", right: "458954108661819"}}
    - {call: room.investigate, args: {name: rusty cog}}
    - {call: room.investigate, args: {name: birch cabinet}}
    - {call: room.use_item, args: {item: rusty cog, target: birch cabinet}}
    - {call: room.investigate, args: {name: narrow casket}}
    - {call: room.operate, args: {name: narrow casket, inputs: {code: "315515149040878507"}}}
    - {call: room.investigate, args: {name: heavy token}}
    - {call: room.investigate, args: {name: waxed postcard}}
    - {call: room.investigate, args: {name: antique gramophone}}
    - {call: room.use_item, args: {item: heavy token, target: antique gramophone}}
    - {call: room.operate, args: {name: antique gramophone, inputs: {message: fosu-namo-jino-pona}}}
    - {call: room.investigate, args: {name: brass key}}
    - {call: room.investigate, args: {name: pine locker}}
    - {call: room.use_item, args: {item: brass key, target: pine locker}}
    - {call: room.investigate, args: {name: pinned leaflet}}
    - {call: room.investigate, args: {name: heavy projector}}
    - call: room.operate
      args: {name: heavy projector, inputs: {data: "0x39c3744d7bd5f76e", key: vube-suji-goki-selu}}
    - {call: room.investigate, args: {name: pewter switchboard}}
    - call: room.operate
      args: {name: pewter switchboard, inputs: {ledger: "0xcc96079b3fa6ee1b", year: "6510984163071659992"}}
    - {call: room.investigate, args: {name: lacquered door}}
    - {call: room.submit_answer, args: {answer: "3395099955457632"}}
    - {say: The door is open.}
