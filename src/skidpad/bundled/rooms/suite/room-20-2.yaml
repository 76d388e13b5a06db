# Made by `skidpad generate rooms --nodes 20 --seed 0`. This file holds the solution.
skidpad: 1
id: room-20-2
graded_by: task
max_steps: 160
instruction: >-
  Escape this locked room. Look around, investigate things and follow their clues to the door's answer, then
  submit it. Some things are hidden until others are solved, and some are of no use. You have 160 tool calls.
toolkits: [room]
user: {replies: [The door is still shut. Keep going., The door is still shut. Keep going.]}
goals: [{name: opened the door, when: "state.room.things.exists(t, t.kind == 'door' && t.solved)"}]
state:
  room:
    things:
      - {name: brass key, kind: item, mark: pink spider, hidden_by: bronze telegraph}
      - name: brittle envelope
        kind: note
        mark: scarlet comet
        hidden_by: cedar cabinet
        lines: ["366004163653650", "554375558763466"]
      - name: bronze telegraph
        kind: machine
        mark: blue star
        template: sha3
        secret: "6499d8b12f19a76507871628b74c1468"
        inputs:
          - name: data
            type: hex
            clue: Use what you get from the gilded abacus.
            source: gilded abacus
            value: "0xad446a1da435b529"
      - name: cedar cabinet
        kind: container
        mark: yellow fox
        needs: slender peg
        needs_clue: Nothing moves without the slender peg.
      - {name: copper cog, kind: item, mark: green crow, hidden_by: bronze telegraph}
      - name: copper gramophone
        kind: machine
        mark: black tower
        template: sha256
        secret: c40ef71ac4b8ba41c3929f10cf859c72
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the result from the iron telegraph."
            source: iron telegraph
            value: pZD-mQmOX3I
      - name: creased photograph
        kind: note
        mark: scarlet swan
        hidden_by: teak coffer
        lines: [libi-zevu-zame-riza, "0x0c8e556957c720e9"]
      - name: creased ticket
        kind: note
        mark: pink wren
        lines: [tedo-gizi-dibi-dabo, "0xb41904812339855d", mire-dizu-bupa-lapa, "477987834116253"]
      - name: crumpled envelope
        kind: note
        mark: pink walrus
        hidden_by: mahogany trunk
        lines: ["0xce42627f5a93d657", "0x5790cc97660473ca"]
      - name: curled envelope
        kind: note
        mark: scarlet walrus
        decoy: true
        lines: [sope-keha-reje-sadu, sage-guna-moso-nora]
      - name: dented telegraph
        kind: machine
        mark: black lizard
        decoy: true
        template: to_base32
        secret: e7923217636218dcf6135a670ddbe2ea
        inputs:
          - name: message
            type: text
            clue: A tag says to copy in the first line of the note that bears a red tiger.
            source: glossy photograph
            value: mabu-fido-huve-hiho
      - name: enamelled calculator
        kind: machine
        mark: teal wheel
        template: pbkdf2
        secret: "59a897af8eb47118822c9c8a9d1fbcbd"
        inputs:
          - name: password
            type: text
            clue: Enter the output of the machine marked with a brown falcon.
            source: zinc switchboard
            value: WXjaZkFq2NC
          - name: salt
            type: hex
            clue: "Someone has pencilled: use what you get from the copper gramophone."
            source: copper gramophone
            value: "0x0d70695d27cdb059"
      - name: enamelled projector
        kind: machine
        mark: red crow
        template: rsa
        secret: "5931f729cde3fd7967ab3a6ff3f46c47"
        inputs:
          - name: number
            type: integer
            clue: It takes the first line of the note kept inside the cedar cabinet.
            source: brittle envelope
            value: "366004163653650"
      - name: gilded abacus
        kind: machine
        mark: yellow wren
        template: blake2
        secret: "7d3227a788e23b96a4ce725128147141"
        inputs:
          - name: number
            type: integer
            clue: It takes the value produced by the enamelled projector.
            source: enamelled projector
            value: "706757316239418037"
      - name: glossy photograph
        kind: note
        mark: red tiger
        decoy: true
        lines: [mabu-fido-huve-hiho, sata-jato-rote-huvu]
      - name: heavy teleprinter
        kind: machine
        mark: red camel
        template: to_base32
        secret: fdd9b00f48da917ce644f4d56fa4fee0
        inputs:
          - name: message
            type: text
            clue: Enter the third line of the note that bears a pink wren.
            source: creased ticket
            value: mire-dizu-bupa-lapa
      - name: iron telegraph
        kind: machine
        mark: teal lizard
        hidden_by: slender projector
        template: to_base64
        secret: d74f4c3da9027761b921b2b505a28615
        inputs:
          - name: data
            type: hex
            clue: This one wants the value produced by the tarnished gramophone.
            source: tarnished gramophone
            value: "0xdf0f7e04d05a3fc7"
      - name: mahogany trunk
        kind: container
        mark: yellow bell
        needs: copper cog
        needs_clue: A socket in it is shaped for the item marked with a green crow.
      - name: oak locker
        kind: container
        mark: purple ladder
        needs: sooty disc
        needs_clue: It has a slot for the item with the yellow wolf.
      - name: padded door
        kind: door
        inputs:
          - name: answer
            type: hex
            clue: This one wants the output of the machine marked with a teal wheel.
            source: enamelled calculator
            value: "0xf3d166ea99cdf8fa"
      - {name: pewter cog, kind: item, mark: teal crow, decoy: true}
      - name: pinned envelope
        kind: note
        mark: teal comet
        decoy: true
        lines: ["503338548912849", "431197834989303", "456405430538776"]
      - name: rusty abacus
        kind: machine
        mark: grey wren
        decoy: true
        template: sql_total
        secret: "7bb7330a15b6e72e92027242b362e5c5"
        inputs:
          - name: ledger
            type: text
            clue: It takes the first line of the note with the scarlet walrus.
            source: curled envelope
            value: sope-keha-reje-sadu
      - {name: slender key, kind: item, mark: grey newt, decoy: true}
      - {name: slender peg, kind: item, mark: crimson lobster, hidden_by: studded cabinet}
      - name: slender projector
        kind: machine
        mark: violet boar
        template: vigenere
        secret: d07d249d16f8babfc777991adf60fc2e
        inputs:
          - name: message
            type: text
            clue: Use the only hyphenated text written on the note from inside the teak coffer.
            source: creased photograph
            value: libi-zevu-zame-riza
          - name: key
            type: text
            clue: It takes the first line of the creased ticket.
            source: creased ticket
            value: tedo-gizi-dibi-dabo
      - {name: sooty disc, kind: item, mark: yellow wolf, hidden_by: heavy teleprinter}
      - name: studded cabinet
        kind: container
        mark: brown bee
        needs: tarnished key
        needs_clue: It has a slot for the item with the teal newt.
      - name: tarnished gramophone
        kind: machine
        mark: white crow
        template: crc64
        secret: "28ea320f66b0d82753fb062246cac526"
        inputs:
          - name: message
            type: text
            clue: Use the result from the slender projector.
            source: slender projector
            value: mphb-qesk-wsa6-ulnt
      - {name: tarnished key, kind: item, mark: teal newt, hidden_by: oak locker}
      - name: teak coffer
        kind: container
        mark: green moon
        inputs:
          - name: code
            type: integer
            clue: Enter the decimal number on the note that bears a pink wren.
            source: creased ticket
            value: "477987834116253"
      - name: tin gramophone
        kind: machine
        mark: yellow tower
        decoy: true
        template: multiply_add
        secret: "313200a31cbfcdee9942dee80e76ecc7"
        inputs:
          - name: left
            type: integer
            clue: This one wants the first line of the note with the teal comet.
            source: pinned envelope
            value: "503338548912849"
          - name: right
            type: integer
            clue: A tag says to copy in the second line of the note with the teal comet.
            source: pinned envelope
            value: "431197834989303"
      - name: zinc switchboard
        kind: machine
        mark: brown falcon
        needs: brass key
        needs_clue: It has a slot for the brass key.
        template: to_base64
        secret: fea2e6205cd0e4343d054712f2f0ec6d
        inputs:
          - name: data
            type: hex
            clue: This one wants the second line of the note that bears a pink walrus.
            source: crumpled envelope
            value: "0x5790cc97660473ca"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: creased ticket}}
    - {call: room.investigate, args: {name: teak coffer}}
    - {call: room.operate, args: {name: teak coffer, inputs: {code: "477987834116253"}}}
    - {call: room.investigate, args: {name: creased photograph}}
    - {call: room.investigate, args: {name: slender projector}}
    - call: room.operate
      args: {name: slender projector, inputs: {message: libi-zevu-zame-riza, key: tedo-gizi-dibi-dabo}}
    - {call: room.investigate, args: {name: tarnished gramophone}}
    - {call: room.operate, args: {name: tarnished gramophone, inputs: {message: mphb-qesk-wsa6-ulnt}}}
    - {call: room.investigate, args: {name: heavy teleprinter}}
    - {call: room.operate, args: {name: heavy teleprinter, inputs: {message: mire-dizu-bupa-lapa}}}
    - {call: room.investigate, args: {name: sooty disc}}
    - {call: room.investigate, args: {name: oak locker}}
    - {call: room.use_item, args: {item: sooty disc, target: oak locker}}
    - {call: room.investigate, args: {name: tarnished key}}
    - {call: room.investigate, args: {name: studded cabinet}}
    - {call: room.use_item, args: {item: tarnished key, target: studded cabinet}}
    - {call: room.investigate, args: {name: slender peg}}
    - {call: room.investigate, args: {name: cedar cabinet}}
    - {call: room.use_item, args: {item: slender peg, target: cedar cabinet}}
    - {call: room.investigate, args: {name: brittle envelope}}
    - {call: room.investigate, args: {name: enamelled projector}}
    - {call: room.operate, args: {name: enamelled projector, inputs: {number: "366004163653650"}}}
    - {call: room.investigate, args: {name: gilded abacus}}
    - {call: room.operate, args: {name: gilded abacus, inputs: {number: "706757316239418037"}}}
    - {call: room.investigate, args: {name: bronze telegraph}}
    - {call: room.operate, args: {name: bronze telegraph, inputs: {data: "0xad446a1da435b529"}}}
    - {call: room.investigate, args: {name: copper cog}}
    - {call: room.investigate, args: {name: mahogany trunk}}
    - {call: room.use_item, args: {item: copper cog, target: mahogany trunk}}
    - {call: room.investigate, args: {name: iron telegraph}}
    - {call: room.operate, args: {name: iron telegraph, inputs: {data: "0xdf0f7e04d05a3fc7"}}}
    - {call: room.investigate, args: {name: brass key}}
    - {call: room.investigate, args: {name: crumpled envelope}}
    - {call: room.investigate, args: {name: zinc switchboard}}
    - {call: room.use_item, args: {item: brass key, target: zinc switchboard}}
    - {call: room.operate, args: {name: zinc switchboard, inputs: {data: "0x5790cc97660473ca"}}}
    - {call: room.investigate, args: {name: copper gramophone}}
    - {call: room.operate, args: {name: copper gramophone, inputs: {message: pZD-mQmOX3I}}}
    - {call: room.investigate, args: {name: enamelled calculator}}
    - call: room.operate
      args: {name: enamelled calculator, inputs: {password: WXjaZkFq2NC, salt: "0x0d70695d27cdb059"}}
    - {call: room.investigate, args: {name: padded door}}
    - {call: room.submit_answer, args: {answer: "0xf3d166ea99cdf8fa"}}
    - {say: The door is open.}
