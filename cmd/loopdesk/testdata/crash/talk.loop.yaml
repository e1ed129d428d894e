name: talk
entry: rounds
agents:
  one-way:
    bin: sh
    new_session_args: [one-way.sh]
    resume_session_args: [one-way.sh, "{{session_id}}"]
    prompt_via: stdin
    session_id_regex: 'thread (\w+)'
  live: { bin: sh, args: [live.sh], protocol: acp }
sessions: { main: }
nodes:
  rounds: { type: each, items: [a, b, c], on: { item: draft, done: report } }
  draft: { type: prompt, agent: one-way, prompt: Draft., next: build }
  build: { type: prompt, agent: live, session: main, permissions: ask, prompt: Build., next: rounds }
  report: { type: prompt, agent: one-way, prompt: Report., next: done }
  done: { type: stop }
