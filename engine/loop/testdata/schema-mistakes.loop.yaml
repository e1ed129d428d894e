name: schema-mistakes
entry: a
artifacts: { plan: { file: plan.md } }
nodes:
  a:
    type: command
    cmd: ./a
    schema:
      type: objet
      requried: [score]
      properties:
        score: { minimum: "1", multipleOf: 0.1 }
        name: string
        id: { pattern: "(?=a)", required: true }
        note: { type: [string, null] }
        near: { $ref: "#/$defs/itme" }
        far: { $ref: "https://example.com/item.json" }
        bare:
          $ref: #/$defs/item
      $defs:
        item: { properties: { file: {} }, required: [flie], additionalProperties: false }
  b: { type: command, cmd: ./b, schema: { anyOf: [{ $ref: "#" }] } }
  c: { type: command, cmd: ./c, schema: schemas/broken.json }
  d: { type: command, cmd: ./d, schema: schemas/none.json }
  e: { type: command, cmd: ./e, schema: '{ "type": "object" }' }
  f: { type: command, cmd: ./f, schema: [a] }
  g: { type: command, cmd: ./g, schema: { type: object }, writes: plan, outcomes: { ok: a } }
