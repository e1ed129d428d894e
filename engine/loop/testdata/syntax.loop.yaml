name: syntax
nodes:
  a:
    type: stop
   b: 1
entry: a
