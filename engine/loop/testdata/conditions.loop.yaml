name: conditions
entry: a
inputs: { optional: [{ name: max-size }, { name: least }] }
nodes:
  sign-off: { type: command, cmd: ls, when: "true", visits_per: a, next: a }
  a: { type: if, test: nodes.sign-of.json.ok, then: b, else: b, on_cap: park }
  b: { type: if, test: "\"é\u00e9\" == input &&\t nodes[\"sign-off\"].stdot == ''", then: c, else: c }
  c: { type: if, test: 'input == ''it'' && inputs.max-size > 3', then: d, else: d }
  d:
    type: if
    test: |
      visit > 1 &&
        input = "x"
    then: e
    else: e
  e:
    type: if
    test: >-
      visit > 1 &&
      input == quick
    then: f
    else: f
  f: { type: if, test: "{{nodes.sign-off.exit_code}} == 0", then: g, else: g }
  g: { type: if, test: "'{{input}}' == 'x'", then: h, else: h }
  h: { type: if, test: inputs.least, then: i, else: i }
  i: { type: if, test: now() > 3, then: j, else: j }
  j: { type: if, test: (visit > 3, then: k, else: k }
  k: { type: if, test: inputs.least < inputs.max-size, then: l, else: l }
  l: { type: if, test: nodes.a.exit_code == 0 && node.a.json, then: m, else: m }
  m: { type: if, test: nodes.sign-off.exit_code == "0", then: n, else: n }
  n: { type: if, test: "", then: o, else: o }
  o: { type: if, test: nodes.sign-off.json.x != null, then: p, else: p }
  p: { type: if, test: "nodes.sign-off.json.x ?? 0 > 3", then: q, else: q }
  q: { type: if, test: input === 'x', then: all, else: all }
  all: { type: parallel, branches: [one], enough: 2 }
  one: { type: command, cmd: ls, when: let x = 1; x > 0 }
