# Write, review twice, then test and fix until green.
#   loopdesk run dev.loop.yaml -i "add a users page"
name: dev
entry: dev
defaults: { agent: claude, on_error: park }
sessions: { main: }
nodes:
  dev: { type: prompt, session: main, prompt: "{{input}}", next: review }
  review:
    type: prompt
    session: main
    prompt: Read your changes again, and mend what you would not accept from someone else.
    next: challenge
  # With no session, this agent has not heard the author's reasons.
  challenge:
    type: prompt
    prompt: Try to break the uncommitted changes. Add a test for each fault that you find, and mend it.
    next: test
  test:
    type: command
    cmd: make test
    on: { exit_0: done, exit_non_zero: fix }
  fix:
    type: prompt
    session: main
    prompt: |
      Make the tests pass:
      {{nodes.test.stdout}}
      {{nodes.test.stderr}}
    next: test
  done: { type: stop }
