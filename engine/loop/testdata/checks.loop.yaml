name: checks
entry: a
preflight: make lint
questions: { file: "Q-{n}.md", on_answer: { requires: [x] } }
artifacts:
  a: { file: a.md, guard: { cmd: "test -s {{document}}", headings: [Plan] } }
  b: { file: b.md, guard: { timeout: 5s } }
  c: { file: c.md, guard: "./hooks/broken.mts#guard" }
  d: { file: d.md, guard: "./hooks/dangling.mjs#enter" }
  e: { file: e.md, guard: "./hooks/open.mjs#unseen" }
  f: { file: f.md, guard: "./hooks/common.cjs#guard" }
nodes:
  a: { type: stop, on_enter: "./hooks/main.mts#missing" }
  b: { type: stop, on_enter: { cmd: " ", timeout: soon } }
