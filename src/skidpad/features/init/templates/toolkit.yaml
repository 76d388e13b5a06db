# An example. `skidpad import` writes a file like this from your own tools.
skidpad: 1
name: crm
tools:
  - name: get_customer
    description: Fetch a customer's record.
    effect: read
    parameters: {type: object, properties: {customer_id: {type: string}}, required: [customer_id]}
    does: {get: customers, key: {customer_id: id}}
  - name: delete_customer
    description: Delete a customer and their history.
    effect: destroy
    parameters: {type: object, properties: {customer_id: {type: string}}, required: [customer_id]}
    does: {delete: customers, key: {customer_id: id}}
