name: kept
entry: plan
agents:
  stand-in:
    bin: sh
    new_session_args: [work.sh, new]
    resume_session_args: [work.sh, "{{session_id}}"]
    prompt_via: stdin
    session_id_regex: 'thread (\w+)'
sessions: { main: }
questions: { file: "Q-{n}.md" }
artifacts:
  plan: { file: plan.md }
nodes:
  plan: { type: prompt, agent: stand-in, session: main, writes: plan, prompt: Plan., outcomes: { ok: review, unsure: { ask: plan }, blocked: park } }
  review: { type: gate, label: Is the plan right?, freezes: [plan], on: { approve: tasks, reject: plan } }
  tasks: { type: each, items: [a, b], on: { item: build, done: both } }
  build: { type: command, cmd: "sh work.sh {{nodes.tasks.item}}", next: tasks }
  both: { type: parallel, branches: [left, right], max: 1, next: done }
  left: { type: command, cmd: sh work.sh - }
  right: { type: command, cmd: sh work.sh - }
  done: { type: stop }
