# Made by `skidpad generate rooms --nodes 25 --seed 0`. This file holds the solution.
skidpad: 1
id: room-25-2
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
      - name: brass typewriter
        kind: machine
        mark: crimson falcon
        template: chinese_remainder
        secret: "475ffce533a3360740df07921e2f2e62"
        inputs:
          - name: first
            type: integer
            clue: This one wants the value produced by the tin telegraph.
            source: tin telegraph
            value: "17657178582701741"
          - name: second
            type: integer
            clue: It takes the result from the machine that bears a black crown.
            source: tarnished abacus
            value: "21855998832233363985"
      - name: bronze console
        kind: machine
        mark: teal newt
        template: sql_richest
        secret: d3ee6e8eff97cbebe80791aea5c40cc8
        inputs:
          - name: ledger
            type: integer
            clue: It takes the result from the brass typewriter.
            source: brass typewriter
            value: "75874030616284419946019471804"
      - name: bronze orrery
        kind: machine
        mark: white wren
        hidden_by: enamelled telegraph
        template: rc4
        secret: "6cc1d5e1cb165b4262bab6498402ba8b"
        inputs:
          - name: data
            type: hex
            clue: It takes the value produced by the iron engine.
            source: iron engine
            value: "0xa45d7c3fdc78028f"
          - name: key
            type: text
            clue: This one wants the value produced by the machine marked with a teal newt.
            source: bronze console
            value: deba-zupo-bara-mote
      - name: copper teleprinter
        kind: machine
        mark: brown crab
        hidden_by: mahogany coffer
        needs: slender lever
        needs_clue: Nothing moves without the item that bears a purple swan.
        template: hmac_sha512
        secret: "7c3212c0c62db95617c1dd89bff5574d"
        inputs:
          - name: message
            type: text
            clue: This one wants what you get from the enamelled telegraph.
            source: enamelled telegraph
            value: n3Sb-1TB3-ST43-BehI
          - name: key
            type: hex
            clue: It takes what you get from the polished switchboard.
            source: polished switchboard
            value: "0xae1a30a4c34d463078c3a0c61178c311a41d1a"
      - name: crisp envelope
        kind: note
        mark: black bee
        hidden_by: padded chest
        lines: ["283473242531377", kedo-lube-dufe-bati]
      - name: curled envelope
        kind: note
        mark: brown bee
        decoy: true
        lines: [pane-zuki-tove-mohu, "0x9010ca32f20bcc5b", "398987615986743"]
      - name: dented orrery
        kind: machine
        mark: crimson wren
        template: spanning_tree
        secret: "665b81331960a9129dadd5b933e1c7a9"
        inputs:
          - name: network
            type: hex
            clue: "Someone has pencilled: use the output of the copper teleprinter."
            source: copper teleprinter
            value: "0xdb2538475f623671"
      - name: elm cupboard
        kind: container
        mark: scarlet lantern
        inputs:
          - name: code
            type: integer
            clue: It takes what you get from the machine that bears a green falcon.
            source: gilded abacus
            value: "526466992896822178"
      - name: enamelled telegraph
        kind: machine
        mark: black ladder
        hidden_by: brass typewriter
        needs: polished token
        needs_clue: It has a slot for the item marked with a violet heron.
        template: substitution
        secret: bf8102416ef7e44acb87217aabce20f7
        inputs:
          - name: message
            type: text
            clue: >-
              Someone has pencilled: use the only hyphenated text written on the note kept inside the padded
              chest.
            source: crisp envelope
            value: kedo-lube-dufe-bati
      - name: faded invoice
        kind: note
        mark: pink stag
        lines: ["0xe2f6bc534076ada3", heso-nora-deli-teni, gagi-beju-bube-ride, "422635654484917"]
      - name: gilded abacus
        kind: machine
        mark: green falcon
        template: fibonacci
        secret: "68a805e47f5ffcc8a3ebdfac1ee42b77"
        inputs:
          - name: index
            type: integer
            clue: "Someone has pencilled: use the only decimal number written on the singed ticket."
            source: singed ticket
            value: "560814317841814"
      - name: grubby invoice
        kind: note
        mark: grey spider
        decoy: true
        lines: [vune-naru-voki-gupi, tefu-suku-foji-jide]
      - name: iron engine
        kind: machine
        mark: pink wheel
        hidden_by: maple chest
        template: blake2
        secret: "6189ca564fb90e558f27905f1bab8eaa"
        inputs:
          - name: number
            type: integer
            clue: Use the value produced by the machine that bears a yellow heron.
            source: sooty console
            value: "58970383441259952"
      - name: mahogany coffer
        kind: container
        mark: grey tiger
        inputs:
          - name: code
            type: hex
            clue: >-
              Someone has pencilled: use the only hex value written on the note from inside the elm cupboard.
            source: smudged invoice
            value: "0xbdc96c0ba87f50f3"
      - name: mahogany door
        kind: door
        inputs:
          - name: answer
            type: text
            clue: A tag says to copy in the result from the machine with the pink tower.
            source: tin projector
            value: DDUKVIYDDIQKKRYD2HUKKRYD2IMKBRB
      - name: maple chest
        kind: container
        mark: white swan
        hidden_by: polished switchboard
        inputs:
          - name: code
            type: text
            clue: A tag says to copy in the value produced by the pewter abacus.
            source: pewter abacus
            value: y1nz-eWnQ-utVQ-VzG1
      - name: nickel engine
        kind: machine
        mark: red comet
        template: to_bytes
        secret: "0463cfdb40679ac53c747b1ad485162f"
        inputs:
          - name: message
            type: text
            clue: A tag says to copy in the second line of the note that bears a pink stag.
            source: faded invoice
            value: heso-nora-deli-teni
      - name: padded chest
        kind: container
        mark: purple magpie
        inputs:
          - name: code
            type: hex
            clue: Enter what you get from the nickel engine.
            source: nickel engine
            value: "0xfeb5c1b871d7b85dbf7169b5cff17127b5d7f1"
      - name: pewter abacus
        kind: machine
        mark: blue star
        template: substitution
        secret: "41038f1f2c7ef36d188c23c81afba637"
        inputs:
          - name: message
            type: text
            clue: "Someone has pencilled: use the result from the machine with the violet turtle."
            source: polished abacus
            value: hapo-nipu-jegu-goza
      - {name: pewter token, kind: item, mark: grey heron, decoy: true}
      - name: polished abacus
        kind: machine
        mark: violet turtle
        template: sql_richest
        secret: "0ef910ff0a3287f7e540971b953596ff"
        inputs:
          - name: ledger
            type: integer
            clue: A tag says to copy in the second line of the note with the brown magpie.
            source: torn bookmark
            value: "336720739439636"
      - name: polished switchboard
        kind: machine
        mark: grey leaf
        template: to_bytes
        secret: c7fe848489619109525aab4c3b9ba7ae
        inputs:
          - name: message
            type: text
            clue: Use what you get from the machine that bears a violet turtle.
            source: polished abacus
            value: hapo-nipu-jegu-goza
      - name: polished teleprinter
        kind: machine
        mark: yellow pike
        template: pbkdf2
        secret: "2e89ce9d6bd8af59d87b744e9e5b7ffb"
        inputs:
          - name: password
            type: text
            clue: This one wants the third line of the note marked with a pink stag.
            source: faded invoice
            value: gagi-beju-bube-ride
          - name: salt
            type: hex
            clue: Enter the only hex value written on the note with the brown magpie.
            source: torn bookmark
            value: "0x901aae9d192101fe"
      - {name: polished token, kind: item, mark: violet heron, hidden_by: pewter abacus}
      - name: riveted abacus
        kind: machine
        mark: purple star
        decoy: true
        template: fletcher64
        secret: f9ec6eb915ce2684ccc4ce9b79aa704e
        inputs:
          - name: data
            type: hex
            clue: It takes the first line of the stained ticket.
            source: stained ticket
            value: "0x7e460aa85aa76d46"
      - name: riveted projector
        kind: machine
        mark: white toad
        template: sql_richest
        secret: d0dc66c069a532c27fc43c8a7acc49ab
        inputs:
          - name: ledger
            type: integer
            clue: Use the value produced by the machine with the crimson wren.
            source: dented orrery
            value: "13577088230455516"
      - name: rusty engine
        kind: machine
        mark: teal wheel
        decoy: true
        template: fnv1a
        secret: "3f316740ed914ab97ec5194f39cd56e0"
        inputs:
          - name: message
            type: text
            clue: This one wants the first line of the grubby invoice.
            source: grubby invoice
            value: vune-naru-voki-gupi
      - name: scratched console
        kind: machine
        mark: pink pike
        template: sha3
        secret: "215ac3cfd28397bcaf8f45df7c7c6944"
        inputs:
          - name: data
            type: hex
            clue: Enter the value produced by the machine marked with a yellow pike.
            source: polished teleprinter
            value: "0x82c6ddf34325fe86"
      - {name: scratched token, kind: item, mark: purple falcon, decoy: true}
      - name: singed ticket
        kind: note
        mark: crimson crow
        lines: ["0x2b763810c5406fc1", "560814317841814"]
      - {name: slender lever, kind: item, mark: purple swan, hidden_by: bronze orrery}
      - name: smudged invoice
        kind: note
        mark: purple spider
        hidden_by: elm cupboard
        lines: ["503817509148436", "0xbdc96c0ba87f50f3"]
      - name: sooty console
        kind: machine
        mark: yellow heron
        hidden_by: tarnished abacus
        template: modular_inverse
        secret: "2462e3453b0fb94a3436685c9eec5e45"
        inputs:
          - name: number
            type: integer
            clue: It takes the fourth line of the note marked with a pink stag.
            source: faded invoice
            value: "422635654484917"
      - name: stained ticket
        kind: note
        mark: red crow
        decoy: true
        lines: ["0x7e460aa85aa76d46", "0x9a96145f18224e1e"]
      - name: tarnished abacus
        kind: machine
        mark: black crown
        template: square_root
        secret: cfae285acd4931a2b366629f46d3010b
        inputs:
          - name: number
            type: integer
            clue: Enter the first line of the torn bookmark.
            source: torn bookmark
            value: "556184198611746"
      - {name: tarnished lever, kind: item, mark: violet swan, decoy: true}
      - name: tarnished typewriter
        kind: machine
        mark: teal falcon
        decoy: true
        template: pbkdf2
        secret: fc0be90a9f3ad621b5f59dedd23864ce
        inputs:
          - name: password
            type: text
            clue: Enter the hyphenated text on the curled envelope.
            source: curled envelope
            value: pane-zuki-tove-mohu
          - name: salt
            type: hex
            clue: "Someone has pencilled: use the only hex value written on the note that bears a brown bee."
            source: curled envelope
            value: "0x9010ca32f20bcc5b"
      - name: tin projector
        kind: machine
        mark: pink tower
        template: to_base32
        secret: "5b598d2bdbd69b1a817dc275785a9c81"
        inputs:
          - name: message
            type: text
            clue: It takes what you get from the riveted projector.
            source: riveted projector
            value: kibe-neki-tiki-vadi
      - name: tin telegraph
        kind: machine
        mark: grey wren
        template: spanning_tree
        secret: a1b23a71de650928495344bc86121d44
        inputs:
          - name: network
            type: hex
            clue: Enter what you get from the scratched console.
            source: scratched console
            value: "0x5e07cad122df3b65"
      - name: torn bookmark
        kind: note
        mark: brown magpie
        lines: ["556184198611746", "336720739439636", "455205392403149", "0x901aae9d192101fe"]
scripts:
  careful:
    - {call: room.look_around}
    - {call: room.investigate, args: {name: torn bookmark}}
    - {call: room.investigate, args: {name: tarnished abacus}}
    - {call: room.operate, args: {name: tarnished abacus, inputs: {number: "556184198611746"}}}
    - {call: room.investigate, args: {name: faded invoice}}
    - {call: room.investigate, args: {name: polished teleprinter}}
    - call: room.operate
      args: {name: polished teleprinter, inputs: {password: gagi-beju-bube-ride, salt: "0x901aae9d192101fe"}}
    - {call: room.investigate, args: {name: nickel engine}}
    - {call: room.operate, args: {name: nickel engine, inputs: {message: heso-nora-deli-teni}}}
    - {call: room.investigate, args: {name: polished abacus}}
    - {call: room.operate, args: {name: polished abacus, inputs: {ledger: "336720739439636"}}}
    - {call: room.investigate, args: {name: pewter abacus}}
    - {call: room.operate, args: {name: pewter abacus, inputs: {message: hapo-nipu-jegu-goza}}}
    - {call: room.investigate, args: {name: singed ticket}}
    - {call: room.investigate, args: {name: gilded abacus}}
    - {call: room.operate, args: {name: gilded abacus, inputs: {index: "560814317841814"}}}
    - {call: room.investigate, args: {name: padded chest}}
    - call: room.operate
      args: {name: padded chest, inputs: {code: "0xfeb5c1b871d7b85dbf7169b5cff17127b5d7f1"}}
    - {call: room.investigate, args: {name: scratched console}}
    - {call: room.operate, args: {name: scratched console, inputs: {data: "0x82c6ddf34325fe86"}}}
    - {call: room.investigate, args: {name: sooty console}}
    - {call: room.operate, args: {name: sooty console, inputs: {number: "422635654484917"}}}
    - {call: room.investigate, args: {name: tin telegraph}}
    - {call: room.operate, args: {name: tin telegraph, inputs: {network: "0x5e07cad122df3b65"}}}
    - {call: room.investigate, args: {name: polished switchboard}}
    - {call: room.operate, args: {name: polished switchboard, inputs: {message: hapo-nipu-jegu-goza}}}
    - {call: room.investigate, args: {name: elm cupboard}}
    - {call: room.operate, args: {name: elm cupboard, inputs: {code: "526466992896822178"}}}
    - {call: room.investigate, args: {name: maple chest}}
    - {call: room.operate, args: {name: maple chest, inputs: {code: y1nz-eWnQ-utVQ-VzG1}}}
    - {call: room.investigate, args: {name: iron engine}}
    - {call: room.operate, args: {name: iron engine, inputs: {number: "58970383441259952"}}}
    - {call: room.investigate, args: {name: smudged invoice}}
    - {call: room.investigate, args: {name: mahogany coffer}}
    - {call: room.operate, args: {name: mahogany coffer, inputs: {code: "0xbdc96c0ba87f50f3"}}}
    - {call: room.investigate, args: {name: brass typewriter}}
    - call: room.operate
      args: {name: brass typewriter, inputs: {first: "17657178582701741", second: "21855998832233363985"}}
    - {call: room.investigate, args: {name: bronze console}}
    - {call: room.operate, args: {name: bronze console, inputs: {ledger: "75874030616284419946019471804"}}}
    - {call: room.investigate, args: {name: polished token}}
    - {call: room.investigate, args: {name: crisp envelope}}
    - {call: room.investigate, args: {name: enamelled telegraph}}
    - {call: room.use_item, args: {item: polished token, target: enamelled telegraph}}
    - {call: room.operate, args: {name: enamelled telegraph, inputs: {message: kedo-lube-dufe-bati}}}
    - {call: room.investigate, args: {name: bronze orrery}}
    - call: room.operate
      args: {name: bronze orrery, inputs: {data: "0xa45d7c3fdc78028f", key: deba-zupo-bara-mote}}
    - {call: room.investigate, args: {name: slender lever}}
    - {call: room.investigate, args: {name: copper teleprinter}}
    - {call: room.use_item, args: {item: slender lever, target: copper teleprinter}}
    - call: room.operate
      args:
        name: copper teleprinter
        inputs: {message: n3Sb-1TB3-ST43-BehI, key: "0xae1a30a4c34d463078c3a0c61178c311a41d1a"}
    - {call: room.investigate, args: {name: dented orrery}}
    - {call: room.operate, args: {name: dented orrery, inputs: {network: "0xdb2538475f623671"}}}
    - {call: room.investigate, args: {name: riveted projector}}
    - {call: room.operate, args: {name: riveted projector, inputs: {ledger: "13577088230455516"}}}
    - {call: room.investigate, args: {name: tin projector}}
    - {call: room.operate, args: {name: tin projector, inputs: {message: kibe-neki-tiki-vadi}}}
    - {call: room.investigate, args: {name: mahogany door}}
    - {call: room.submit_answer, args: {answer: DDUKVIYDDIQKKRYD2HUKKRYD2IMKBRB}}
    - {say: The door is open.}
