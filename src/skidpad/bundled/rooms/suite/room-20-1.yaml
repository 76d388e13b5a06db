# Made by `skidpad generate rooms --nodes 20 --seed 0`. This file holds the solution.
skidpad: 1
id: room-20-1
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
      - name: antique abacus
        kind: machine
        mark: yellow wren
        hidden_by: oak crate
        template: sql_richest
        secret: "01d30ab607a344f39d52e528c093ce3b"
        inputs:
          - name: ledger
            type: integer
            clue: Enter the second line of the smudged invoice.
            source: smudged invoice
            value: "319755952513704"
      - name: bronze projector
        kind: machine
        mark: scarlet crow
        template: fletcher64
        secret: "62df6be3ec371d47bd8773068572ff09"
        inputs:
          - name: data
            type: hex
            clue: A tag says to copy in the value produced by the riveted orrery.
            source: riveted orrery
            value: "0x39b472d7f5e4d643"
      - name: chrome tabulator
        kind: machine
        mark: yellow walrus
        hidden_by: squat locker
        template: shortest_path
        secret: d202345c3216a9bbce8e4f39ec1caa30
        inputs:
          - name: region
            type: text
            clue: Use what you get from the chrome telegraph.
            source: chrome telegraph
            value: vOZO-THqN-ZMvH-WUeM
      - name: chrome telegraph
        kind: machine
        mark: violet feather
        template: substitution
        secret: cef390b455537d0901c9ea7c3ee5f709
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the value produced by the machine that bears a yellow wren."
            source: antique abacus
            value: mese-zahi-suma-ponu
      - name: crumpled leaflet
        kind: note
        mark: grey heron
        hidden_by: warped cabinet
        lines: ["452602588307042", "462341644135104"]
      - name: damp invoice
        kind: note
        mark: yellow crab
        decoy: true
        lines: ["0xefa9c0ffcfc01534", "0x27b2cd7e73c79ba8"]
      - name: dented teleprinter
        kind: machine
        mark: scarlet lobster
        template: pbkdf2
        secret: "37fa5061db3dd2255f7c688faf586e0c"
        inputs:
          - name: password
            type: text
            clue: "Someone has pencilled: use the second line of the note from inside the painted bureau."
            source: glossy coaster
            value: nila-lora-dozo-supo
          - name: salt
            type: hex
            clue: It takes the output of the machine with the blue magpie.
            source: slender telegraph
            value: "0x63417b7262cde2b1"
      - name: dusty bureau
        kind: container
        mark: blue crab
        inputs:
          - name: code
            type: integer
            clue: Use the only decimal number written on the note kept inside the dusty cupboard.
            source: stained invoice
            value: "555421344974357"
      - name: dusty cupboard
        kind: container
        mark: white newt
        hidden_by: narrow wardrobe
        inputs:
          - name: code
            type: integer
            clue: Use the value produced by the bronze projector.
            source: bronze projector
            value: "16273969513808808818"
      - name: enamelled switchboard
        kind: machine
        mark: yellow moon
        template: to_base58
        secret: fe9f763def3bcb4a0d160430423d459a
        inputs:
          - name: number
            type: integer
            clue: This one wants the smaller decimal number on the note from inside the warped cabinet.
            source: crumpled leaflet
            value: "452602588307042"
      - name: glossy coaster
        kind: note
        mark: green whale
        hidden_by: painted bureau
        lines: ["0x6ae9eed434ca1b57", nila-lora-dozo-supo]
      - name: grubby coaster
        kind: note
        mark: black stag
        decoy: true
        lines: [viba-roho-logo-zuzu, "0x079fbecc7c93fda2", gepu-kiga-voje-kufi]
      - name: laminated leaflet
        kind: note
        mark: yellow fox
        decoy: true
        lines: ["498647679711924", "419379167979668", "0x347b9dc65df2dc3c"]
      - name: laminated postcard
        kind: note
        mark: teal falcon
        hidden_by: dusty bureau
        lines: ["0x6f32be3894af304f", "0xa68a0f7e7434446b"]
      - name: narrow wardrobe
        kind: container
        mark: black wolf
        needs: zinc cog
        needs_clue: It has a slot for the zinc cog.
      - {name: nickel peg, kind: item, mark: white fox, hidden_by: antique abacus}
      - name: nickel telegraph
        kind: machine
        mark: black feather
        decoy: true
        template: pbkdf2
        secret: "3adcd471bf061abb20b394e0e4229f0b"
        inputs:
          - name: password
            type: text
            clue: "Someone has pencilled: use the first line of the note marked with a black stag."
            source: grubby coaster
            value: viba-roho-logo-zuzu
          - name: salt
            type: hex
            clue: This one wants the second line of the grubby coaster.
            source: grubby coaster
            value: "0x079fbecc7c93fda2"
      - name: oak crate
        kind: container
        mark: grey stag
        inputs:
          - name: code
            type: hex
            clue: Enter the fourth line of the smudged invoice.
            source: smudged invoice
            value: "0x70d61453a35c0eea"
      - name: oak door
        kind: door
        inputs:
          - name: answer
            type: integer
            clue: This one wants the output of the machine marked with a green swan.
            source: riveted tabulator
            value: "2264909637760741133"
      - name: padded bureau
        kind: container
        mark: grey camel
        inputs:
          - name: code
            type: text
            clue: It takes the output of the machine that bears a yellow moon.
            source: enamelled switchboard
            value: "6pA1iK5jD"
      - name: painted bureau
        kind: container
        mark: black lantern
        hidden_by: chrome tabulator
        inputs:
          - name: code
            type: text
            clue: It takes the first line of the smudged invoice.
            source: smudged invoice
            value: feje-lonu-malu-besu
      - {name: pewter disc, kind: item, mark: blue comet, hidden_by: oak crate}
      - {name: polished peg, kind: item, mark: crimson fox, decoy: true}
      - name: riveted orrery
        kind: machine
        mark: violet lizard
        template: xor
        secret: da6707620ac0602c873fef10a3ed2e53
        inputs:
          - name: data
            type: hex
            clue: It takes what you get from the machine marked with a blue magpie.
            source: slender telegraph
            value: "0x63417b7262cde2b1"
          - name: key
            type: hex
            clue: "Someone has pencilled: use what you get from the dented teleprinter."
            source: dented teleprinter
            value: "0x3bedf46e0bb3b9e7"
      - name: riveted tabulator
        kind: machine
        mark: green swan
        template: fletcher64
        secret: b97f172bdd44061e27db53eb2734309a
        inputs:
          - name: data
            type: hex
            clue: Use the second line of the note kept inside the dusty bureau.
            source: laminated postcard
            value: "0xa68a0f7e7434446b"
      - name: rusty orrery
        kind: machine
        mark: white lizard
        decoy: true
        template: to_integer
        secret: "6bd904b75ad11d91c0beec70b6a01acf"
        inputs:
          - name: data
            type: hex
            clue: This one wants the first line of the note that bears a yellow crab.
            source: damp invoice
            value: "0xefa9c0ffcfc01534"
      - name: scratched typewriter
        kind: machine
        mark: blue lobster
        decoy: true
        template: chinese_remainder
        secret: "2a270086ca4ed08791b5a5843f7e53e7"
        inputs:
          - name: first
            type: integer
            clue: "Someone has pencilled: use the larger decimal number on the note with the yellow fox."
            source: laminated leaflet
            value: "498647679711924"
          - name: second
            type: integer
            clue: A tag says to copy in the smaller decimal number on the laminated leaflet.
            source: laminated leaflet
            value: "419379167979668"
      - name: slender telegraph
        kind: machine
        mark: blue magpie
        needs: pewter disc
        needs_clue: Nothing moves without the item marked with a blue comet.
        template: sha256
        secret: "66073068eb57dee8990ceb04490190f0"
        inputs:
          - name: message
            type: text
            clue: This one wants the output of the chrome telegraph.
            source: chrome telegraph
            value: vOZO-THqN-ZMvH-WUeM
      - name: smudged invoice
        kind: note
        mark: violet crab
        lines: [feje-lonu-malu-besu, "319755952513704", kugi-vidu-pufo-hada, "0x70d61453a35c0eea"]
      - name: squat locker
        kind: container
        mark: blue lynx
        needs: nickel peg
        needs_clue: A socket in it is shaped for the nickel peg.
      - name: stained invoice
        kind: note
        mark: violet lynx
        hidden_by: dusty cupboard
        lines: ["555421344974357", reso-gaba-nefo-tibe]
      - {name: tarnished cog, kind: item, mark: green lobster, decoy: true}
      - name: warped cabinet
        kind: container
        mark: brown tower
        inputs:
          - name: code
            type: hex
            clue: A tag says to copy in the result from the slender telegraph.
            source: slender telegraph
            value: "0x63417b7262cde2b1"
      - {name: zinc cog, kind: item, mark: yellow lobster, hidden_by: padded bureau}
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: smudged invoice}}
    - {call: room.investigate, args: {name: oak crate}}
    - {call: room.operate, args: {name: oak crate, inputs: {code: "0x70d61453a35c0eea"}}}
    - {call: room.investigate, args: {name: antique abacus}}
    - {call: room.operate, args: {name: antique abacus, inputs: {ledger: "319755952513704"}}}
    - {call: room.investigate, args: {name: nickel peg}}
    - {call: room.investigate, args: {name: squat locker}}
    - {call: room.use_item, args: {item: nickel peg, target: squat locker}}
    - {call: room.investigate, args: {name: chrome telegraph}}
    - {call: room.operate, args: {name: chrome telegraph, inputs: {message: mese-zahi-suma-ponu}}}
    - {call: room.investigate, args: {name: chrome tabulator}}
    - {call: room.operate, args: {name: chrome tabulator, inputs: {region: vOZO-THqN-ZMvH-WUeM}}}
    - {call: room.investigate, args: {name: painted bureau}}
    - {call: room.operate, args: {name: painted bureau, inputs: {code: feje-lonu-malu-besu}}}
    - {call: room.investigate, args: {name: pewter disc}}
    - {call: room.investigate, args: {name: slender telegraph}}
    - {call: room.use_item, args: {item: pewter disc, target: slender telegraph}}
    - {call: room.operate, args: {name: slender telegraph, inputs: {message: vOZO-THqN-ZMvH-WUeM}}}
    - {call: room.investigate, args: {name: glossy coaster}}
    - {call: room.investigate, args: {name: dented teleprinter}}
    - call: room.operate
      args: {name: dented teleprinter, inputs: {password: nila-lora-dozo-supo, salt: "0x63417b7262cde2b1"}}
    - {call: room.investigate, args: {name: riveted orrery}}
    - call: room.operate
      args: {name: riveted orrery, inputs: {data: "0x63417b7262cde2b1", key: "0x3bedf46e0bb3b9e7"}}
    - {call: room.investigate, args: {name: bronze projector}}
    - {call: room.operate, args: {name: bronze projector, inputs: {data: "0x39b472d7f5e4d643"}}}
    - {call: room.investigate, args: {name: warped cabinet}}
    - {call: room.operate, args: {name: warped cabinet, inputs: {code: "0x63417b7262cde2b1"}}}
    - {call: room.investigate, args: {name: crumpled leaflet}}
    - {call: room.investigate, args: {name: enamelled switchboard}}
    - {call: room.operate, args: {name: enamelled switchboard, inputs: {number: "452602588307042"}}}
    - {call: room.investigate, args: {name: padded bureau}}
    - {call: room.operate, args: {name: padded bureau, inputs: {code: "6pA1iK5jD"}}}
    - {call: room.investigate, args: {name: zinc cog}}
    - {call: room.investigate, args: {name: narrow wardrobe}}
    - {call: room.use_item, args: {item: zinc cog, target: narrow wardrobe}}
    - {call: room.investigate, args: {name: dusty cupboard}}
    - {call: room.operate, args: {name: dusty cupboard, inputs: {code: "16273969513808808818"}}}
    - {call: room.investigate, args: {name: stained invoice}}
    - {call: room.investigate, args: {name: dusty bureau}}
    - {call: room.operate, args: {name: dusty bureau, inputs: {code: "555421344974357"}}}
    - {call: room.investigate, args: {name: laminated postcard}}
    - {call: room.investigate, args: {name: riveted tabulator}}
    - {call: room.operate, args: {name: riveted tabulator, inputs: {data: "0xa68a0f7e7434446b"}}}
    - {call: room.investigate, args: {name: oak door}}
    - {call: room.submit_answer, args: {answer: "2264909637760741133"}}
    - {say: The door is open.}
