name: parent
entry: many
outputs: { tag: "{{nodes.many.json.0.outputs.tag}} {{nodes.many.json.1.outputs.tag}}", status: "{{status}}" }
nodes:
  many: { type: subloop, loop: child.loop.yaml, items: [safe, risky], with: { item: "{{nodes.many.item}}" }, next: done }
  done: { type: stop }
