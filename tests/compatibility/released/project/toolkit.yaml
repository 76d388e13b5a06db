skidpad: 1
name: depot
description: The stock records of a seed depot.
tools:
  - name: list_lots
    description: List the lots, or those on one shelf.
    effect: read
    parameters:
      type: object
      properties: {shelf: {type: string}}
    returns: {type: array}
    does: {list: lots, filter: [shelf]}

  - name: add_lot
    description: Book a new lot in.
    effect: write
    parameters:
      type: object
      properties:
        crop: {type: string}
        grams: {type: number, minimum: 0, default: 100}
        shelf: {$ref: "#/$defs/shelf"}
      required: [crop]
      $defs:
        shelf: {type: string, pattern: "^[A-Z][0-9]$"}
    does: {create: lots, id: code, set: {tested: false}}

  - name: manage_lot
    description: Show a lot, move it to another shelf, or discard it for good.
    effect: destroy
    parameters:
      type: object
      properties:
        action: {type: string, enum: [show, move, discard]}
        lot: {type: string}
        to: {type: string}
      required: [action, lot]
    does:
      by: action
      cases:
        show: {effect: read, does: {get: lots, key: {lot: code}}}
        move: {effect: write, does: {update: lots, key: {lot: code}, needs: [to], store: {to: shelf}}}
        discard: {effect: destroy, does: {delete: lots, key: {lot: code}}}
