# Made by `skidpad generate rooms --nodes 20 --seed 0`. This file holds the solution.
skidpad: 1
id: room-20-4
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
      - {name: brass rod, kind: item, mark: purple lobster}
      - name: bronze telegraph
        kind: machine
        mark: red swan
        hidden_by: sooty engine
        template: to_base58
        secret: "50056db5eea9b708422aedf9c69c0fd0"
        inputs:
          - name: number
            type: integer
            clue: Use the result from the dented projector.
            source: dented projector
            value: "3251816216717812"
      - name: carved wardrobe
        kind: container
        mark: crimson moon
        inputs:
          - name: code
            type: hex
            clue: This one wants what you get from the sooty engine.
            source: sooty engine
            value: "0xc50c4526d83b5955"
      - name: cedar bureau
        kind: container
        mark: teal star
        inputs:
          - name: code
            type: text
            clue: It takes the value produced by the slender switchboard.
            source: slender switchboard
            value: t82h-trar-k9iw-u5go
      - name: chrome radio
        kind: machine
        mark: grey magpie
        hidden_by: bronze telegraph
        needs: tarnished token
        needs_clue: Nothing moves without the tarnished token.
        template: to_base32
        secret: ca82f7da5558be4f886a254a73569af9
        inputs:
          - name: message
            type: text
            clue: Use the output of the machine marked with a violet camel.
            source: copper calculator
            value: mero-gohi-hito-mipu
      - name: chrome typewriter
        kind: machine
        mark: scarlet beetle
        hidden_by: cedar bureau
        template: topological_order
        secret: ccf0dab2871c25e30d1ab7314d7d91e3
        inputs:
          - name: plan
            type: hex
            clue: Enter the value produced by the machine with the scarlet pike.
            source: dented radio
            value: "0x48aed57a2bcf4ca3"
      - name: copper calculator
        kind: machine
        mark: violet camel
        needs: gilded disc
        needs_clue: A socket in it is shaped for the item marked with a white fox.
        template: sql_richest
        secret: af3c57207e49385302fbd82b1673c944
        inputs:
          - name: ledger
            type: integer
            clue: Enter the value produced by the machine with the crimson tiger.
            source: dented projector
            value: "3251816216717812"
      - {name: damp invoice, kind: note, mark: pink heron, lines: ["491689911714801", nuho-jeti-jiki-nupo]}
      - name: damp telegram
        kind: note
        mark: green magpie
        decoy: true
        lines: [dulo-doli-ruve-bule, "550034231925997"]
      - name: dented calculator
        kind: machine
        mark: purple camel
        decoy: true
        template: shortest_path
        secret: e0b1a41a3120e089562c4ccf4a54e2a7
        inputs:
          - name: region
            type: text
            clue: It takes the hyphenated text on the note marked with a white walrus.
            source: stained menu
            value: ramo-kidu-vuso-hebu
      - name: dented projector
        kind: machine
        mark: crimson tiger
        needs: brass rod
        needs_clue: It has a slot for the brass rod.
        template: sql_median
        secret: "9ccd6d31125be51e57677e17f5a6977d"
        inputs:
          - name: ledger
            type: hex
            clue: "Someone has pencilled: use the output of the tin calculator."
            source: tin calculator
            value: "0x3a069bae3f2313d4"
          - name: year
            type: integer
            clue: A tag says to copy in the value produced by the machine with the violet tiger.
            source: zinc orrery
            value: "855786662851937934"
      - name: dented radio
        kind: machine
        mark: scarlet pike
        template: xor
        secret: d68914526cf19299f8b2afe672c6aec2
        inputs:
          - name: data
            type: hex
            clue: "Someone has pencilled: use the value produced by the sooty teleprinter."
            source: sooty teleprinter
            value: "0xd66b37b6c89af633"
          - name: key
            type: hex
            clue: Enter the result from the gilded typewriter.
            source: gilded typewriter
            value: "0xd98dbf86d4f77a13"
      - {name: gilded disc, kind: item, mark: white fox, hidden_by: dented projector}
      - name: gilded typewriter
        kind: machine
        mark: green falcon
        template: crc64
        secret: "74389dd82997df8af503d3ed024e5f89"
        inputs:
          - name: message
            type: text
            clue: This one wants what you get from the bronze telegraph.
            source: bronze telegraph
            value: xBa6taUJY
      - name: glossy bookmark
        kind: note
        mark: brown tower
        decoy: true
        lines: ["423380260531788", "470579791928616"]
      - name: glossy telegram
        kind: note
        mark: black magpie
        lines: ["0x8f7713527dbf0dc4", pidi-zati-tizo-vufu, "481859130633700", "340101716698882"]
      - {name: heavy rod, kind: item, mark: green lobster, decoy: true}
      - name: iron engine
        kind: machine
        mark: blue fox
        hidden_by: zinc orrery
        template: sha256
        secret: "43c87eb8645b69c4cbca6129db1c44ff"
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the hyphenated text on the note marked with a black magpie."
            source: glossy telegram
            value: pidi-zati-tizo-vufu
      - name: oak casket
        kind: container
        mark: teal tower
        inputs:
          - name: code
            type: integer
            clue: "Someone has pencilled: use the smaller decimal number on the glossy telegram."
            source: glossy telegram
            value: "340101716698882"
      - name: pewter engine
        kind: machine
        mark: blue newt
        template: sha256
        secret: "08528dc36d06865863bb39b5e47bea38"
        inputs:
          - name: message
            type: text
            clue: It takes the result from the machine with the scarlet beetle.
            source: chrome typewriter
            value: sibe-bapo-fosu-lozo
      - {name: pewter token, kind: item, mark: violet star, decoy: true}
      - name: pine door
        kind: door
        inputs:
          - name: answer
            type: hex
            clue: A tag says to copy in the result from the pewter engine.
            source: pewter engine
            value: "0x1b9c2038e77b6ac4"
      - name: polished engine
        kind: machine
        mark: brown fox
        decoy: true
        template: substitution
        secret: fb65d64904dcf696423697e2dcf197df
        inputs:
          - name: message
            type: text
            clue: Use the hyphenated text on the damp telegram.
            source: damp telegram
            value: dulo-doli-ruve-bule
      - name: slender switchboard
        kind: machine
        mark: yellow tiger
        template: vigenere
        secret: "5c208b0eec82fe32479427b23cddd4bc"
        inputs:
          - name: message
            type: text
            clue: A tag says to copy in the hyphenated text on the note that bears a pink heron.
            source: damp invoice
            value: nuho-jeti-jiki-nupo
          - name: key
            type: text
            clue: It takes the hyphenated text on the smudged menu.
            source: smudged menu
            value: kevi-pusu-jepi-duma
      - name: smudged bookmark
        kind: note
        mark: black tower
        hidden_by: carved wardrobe
        lines: [tivi-buki-vira-baka, "0xbde54934965ad563"]
      - name: smudged menu
        kind: note
        mark: blue walrus
        lines: ["0x677aa0cb65943d4e", "414115140838757", kevi-pusu-jepi-duma, "399966728781266"]
      - name: sooty engine
        kind: machine
        mark: pink stag
        template: xor
        secret: "1f43108e132d496e89a319fc1f6f095a"
        inputs:
          - name: data
            type: hex
            clue: This one wants the value produced by the machine marked with a blue fox.
            source: iron engine
            value: "0x03cff52b28276480"
          - name: key
            type: hex
            clue: It takes what you get from the machine marked with a red tower.
            source: tin calculator
            value: "0x3a069bae3f2313d4"
      - name: sooty teleprinter
        kind: machine
        mark: yellow turtle
        template: pbkdf2
        secret: "09dc0e58c9835afcecd1de425eb51bbe"
        inputs:
          - name: password
            type: text
            clue: A tag says to copy in what you get from the chrome radio.
            source: chrome radio
            value: JISHO4UJA3HFVXBJJWKHT4UJJIKHQ3T
          - name: salt
            type: hex
            clue: >-
              Someone has pencilled: use the only hex value written on the note kept inside the carved
              wardrobe.
            source: smudged bookmark
            value: "0xbde54934965ad563"
      - name: stained menu
        kind: note
        mark: white walrus
        decoy: true
        lines: [ramo-kidu-vuso-hebu, "0x1d4224d47fe8f225"]
      - {name: tarnished token, kind: item, mark: scarlet star, hidden_by: oak casket}
      - name: tin calculator
        kind: machine
        mark: red tower
        template: pbkdf2
        secret: "1bce2d065d17dd77390a72e883ef6404"
        inputs:
          - name: password
            type: text
            clue: Use the value produced by the slender switchboard.
            source: slender switchboard
            value: t82h-trar-k9iw-u5go
          - name: salt
            type: hex
            clue: Use the hex value on the smudged menu.
            source: smudged menu
            value: "0x677aa0cb65943d4e"
      - name: tin engine
        kind: machine
        mark: teal fox
        decoy: true
        template: square_root
        secret: c82b2f2ee41847a21f8c971f7025ad03
        inputs:
          - name: number
            type: integer
            clue: Use the smaller decimal number on the glossy bookmark.
            source: glossy bookmark
            value: "423380260531788"
      - name: zinc orrery
        kind: machine
        mark: violet tiger
        template: modular_product
        secret: "6dade1e8f6b4433c661a7abdd927fa85"
        inputs:
          - name: left
            type: integer
            clue: It takes the larger decimal number on the note that bears a blue walrus.
            source: smudged menu
            value: "414115140838757"
          - name: right
            type: integer
            clue: "Someone has pencilled: use the third line of the note that bears a black magpie."
            source: glossy telegram
            value: "481859130633700"
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: damp invoice}}
    - {call: room.investigate, args: {name: smudged menu}}
    - {call: room.investigate, args: {name: slender switchboard}}
    - call: room.operate
      args: {name: slender switchboard, inputs: {message: nuho-jeti-jiki-nupo, key: kevi-pusu-jepi-duma}}
    - {call: room.investigate, args: {name: tin calculator}}
    - call: room.operate
      args: {name: tin calculator, inputs: {password: t82h-trar-k9iw-u5go, salt: "0x677aa0cb65943d4e"}}
    - {call: room.investigate, args: {name: glossy telegram}}
    - {call: room.investigate, args: {name: zinc orrery}}
    - call: room.operate
      args: {name: zinc orrery, inputs: {left: "414115140838757", right: "481859130633700"}}
    - {call: room.investigate, args: {name: brass rod}}
    - {call: room.investigate, args: {name: dented projector}}
    - {call: room.use_item, args: {item: brass rod, target: dented projector}}
    - call: room.operate
      args: {name: dented projector, inputs: {ledger: "0x3a069bae3f2313d4", year: "855786662851937934"}}
    - {call: room.investigate, args: {name: iron engine}}
    - {call: room.operate, args: {name: iron engine, inputs: {message: pidi-zati-tizo-vufu}}}
    - {call: room.investigate, args: {name: gilded disc}}
    - {call: room.investigate, args: {name: copper calculator}}
    - {call: room.use_item, args: {item: gilded disc, target: copper calculator}}
    - {call: room.operate, args: {name: copper calculator, inputs: {ledger: "3251816216717812"}}}
    - {call: room.investigate, args: {name: sooty engine}}
    - call: room.operate
      args: {name: sooty engine, inputs: {data: "0x03cff52b28276480", key: "0x3a069bae3f2313d4"}}
    - {call: room.investigate, args: {name: bronze telegraph}}
    - {call: room.operate, args: {name: bronze telegraph, inputs: {number: "3251816216717812"}}}
    - {call: room.investigate, args: {name: oak casket}}
    - {call: room.operate, args: {name: oak casket, inputs: {code: "340101716698882"}}}
    - {call: room.investigate, args: {name: tarnished token}}
    - {call: room.investigate, args: {name: chrome radio}}
    - {call: room.use_item, args: {item: tarnished token, target: chrome radio}}
    - {call: room.operate, args: {name: chrome radio, inputs: {message: mero-gohi-hito-mipu}}}
    - {call: room.investigate, args: {name: carved wardrobe}}
    - {call: room.operate, args: {name: carved wardrobe, inputs: {code: "0xc50c4526d83b5955"}}}
    - {call: room.investigate, args: {name: smudged bookmark}}
    - {call: room.investigate, args: {name: sooty teleprinter}}
    - call: room.operate
      args:
        name: sooty teleprinter
        inputs: {password: JISHO4UJA3HFVXBJJWKHT4UJJIKHQ3T, salt: "0xbde54934965ad563"}
    - {call: room.investigate, args: {name: cedar bureau}}
    - {call: room.operate, args: {name: cedar bureau, inputs: {code: t82h-trar-k9iw-u5go}}}
    - {call: room.investigate, args: {name: gilded typewriter}}
    - {call: room.operate, args: {name: gilded typewriter, inputs: {message: xBa6taUJY}}}
    - {call: room.investigate, args: {name: dented radio}}
    - call: room.operate
      args: {name: dented radio, inputs: {data: "0xd66b37b6c89af633", key: "0xd98dbf86d4f77a13"}}
    - {call: room.investigate, args: {name: chrome typewriter}}
    - {call: room.operate, args: {name: chrome typewriter, inputs: {plan: "0x48aed57a2bcf4ca3"}}}
    - {call: room.investigate, args: {name: pewter engine}}
    - {call: room.operate, args: {name: pewter engine, inputs: {message: sibe-bapo-fosu-lozo}}}
    - {call: room.investigate, args: {name: pine door}}
    - {call: room.submit_answer, args: {answer: "0x1b9c2038e77b6ac4"}}
    - {say: The door is open.}
