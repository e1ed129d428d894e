name: child
entry: child
inputs: { required: [tag] }
outputs: { tag: "{{nodes.child.stdout}}" }
nodes:
  child: { type: command, cmd: "sh note.sh {{inputs.tag}}", terminal: true }
