name: child
entry: risky
inputs: { required: [item] }
outputs: { tag: "{{inputs.item}}" }
nodes:
  risky: { type: if, test: inputs.item == "risky", then: ask, else: work }
  ask: { type: gate, on: { approve: work, reject: risky } }
  work: { type: command, cmd: "echo worked {{inputs.item}} >>heard", terminal: true }
