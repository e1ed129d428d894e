type: object
additionalProperties: false
properties:
  verdict: { enum: [ship, fix, ask] }
  score: { type: integer }
  findings: { type: array, items: { $ref: "#/$defs/finding" } }
$defs:
  finding: { type: object, properties: { file: { type: string } } }
