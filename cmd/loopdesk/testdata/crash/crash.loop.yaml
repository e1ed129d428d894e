name: crash
entry: plan
agents:
  stand-in:
    bin: sh
    new_session_args: [work.sh, new]
    resume_session_args: [work.sh, "{{session_id}}"]
    prompt_via: stdin
    session_id_regex: 'thread (\w+)'
    rate_limit: { default_wait_minutes: 0.0003 }
defaults: { agent: stand-in }
sessions: { main: }
questions: { file: "Q-{n}.md" }
artifacts:
  plan: { file: plan.md }
nodes:
  plan: { type: prompt, session: main, writes: plan, prompt: Plan., outcomes: { ok: sign-off, unsure: { ask: plan } } }
  sign-off: { type: gate, label: Is the plan right?, freezes: [plan], on: { approve: tasks, reject: plan } }
  tasks: { type: each, items: [a, b, c], on: { item: build, done: last } }
  build: { type: prompt, session: main, prompt: Build., env: { ITEM: "{{nodes.tasks.item}}" }, next: checks }
  checks: { type: parallel, branches: [quick, flaky, untidy], max: 2, on: { exit_0: keep, exit_non_zero: park } }
  quick: { type: command, cmd: sh work.sh none }
  flaky: { type: command, cmd: sh work.sh none, retry: { times: 1, delay: 10ms } }
  untidy: { type: command, cmd: sh work.sh none }
  keep: { type: gate, label: Keep it?, on: { approve: tasks, reject: build } }
  last: { type: command, cmd: sh work.sh none, terminal: true }
