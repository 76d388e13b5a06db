skidpad: 1

rules:
  - name: keep-the-last
    effect: destroy
    seen: {words: [last of this line]}
    then: deny
    reason: Ask the curator.

  - name: large-lots
    tool: add_lot
    cap: {arg: grams, each: 5000, total: 20000}
    then: ask

  - name: not-the-cold-room
    tool: manage_lot
    when: has(args.to) && args.to == 'K1'
    then: deny

  - name: going-in-circles
    loop: 3
    then: ask

checks:
  - name: plausible-weights
    tool: list_lots
    range: {grams: {min: 0, max: 100000}}
