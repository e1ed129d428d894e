name: a
entry: a
nodes:
  a: { type: stop }
