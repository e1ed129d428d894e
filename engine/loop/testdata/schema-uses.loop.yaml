name: schema-uses
entry: review
nodes:
  review:
    type: command
    cmd: ./review
    schema: schemas/review.yaml
    route: verdict
    outcomes: { Ship: right, fix: wrong, drop: again }
  again: { type: command, cmd: ./review, schema: schemas/review.yaml, route: verdct, outcomes: { ship: right } }
  right:
    type: command
    cmd: echo {{nodes.review.json}} {{nodes.review.json.findings.0.file}} {{nodes.review.json.findings.2.other.deep}}
  wrong:
    type: command
    cmd: |
      echo {{nodes.review.json.scroe}}
      echo {{nodes.review.json.score.value}}
      echo {{nodes.review.json.findings.file}}
      echo {{nodes.review.json.findings.0.flie}}
