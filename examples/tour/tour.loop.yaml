# Welcome to Loopdesk. This loop plans, builds and tests.
#
#  1. Misspell "plan" after entry below. Ctrl-Z mends it.
#  2. Press F5 to watch it run. Ctrl-L comes back to this text.
#  3. Answer the question, then approve or reject the plan.
#  4. Allow the builder's command, then send it a message with m.
#  5. Review the code, and comment on the line that is wrong.
#
# F6 changes pane, Ctrl-P finds any command, Ctrl-Q quits.
name: tour
entry: plan
defaults: { agent: stand-in, on_error: park }
questions: { file: "Q-{n}.md" }
artifacts:
  plan: { file: plan.md }
nodes:
  # The status at the top of plan.md picks the edge.
  plan:
    type: prompt
    writes: plan
    prompt: Plan a script, greet.sh, that greets someone by name.
    outcomes: { ok: sign-off, needs-decisions: { ask: plan } }
  # Nothing passes a gate but your decision. Approval freezes the plan.
  sign-off:
    type: gate
    label: Is this plan right?
    freezes: [plan]
    on: { approve: build, reject: plan }
  # This agent is live: it takes messages, and asks before it runs a command.
  build:
    type: prompt
    agent: live-stand-in
    permissions: ask
    prompt: Carry out {{artifacts.plan.path}}. {{note}}
    next: test
  # A real test. It fails the first time.
  test:
    type: command
    cmd: sh {{loop_dir}}/test.sh
    on: { exit_0: ship, exit_non_zero: fix }
  fix:
    type: prompt
    max_visits: 3
    prompt: |
      Make the tests pass:
      {{nodes.test.stdout}}
    next: test
  # Your comments on lines go back to the agent in {{note}}.
  ship:
    type: gate
    label: Ship greet.sh?
    show: "One line does not belong. Press n to open greet.sh, move to that line, press c to comment, then r to reject."
    on: { approve: done, reject: revise }
  revise:
    type: prompt
    prompt: |
      Mend what the reviewer found.
      {{note}}
    next: test
  done: { type: stop }

# Scripts stand in for the agents, so the tour needs no key and costs nothing.
agents:
  stand-in:
    bin: sh
    new_session_args: ["{{loop_dir}}/agent.sh", "{{prompt}}"]
  live-stand-in:
    bin: sh
    args: [builder.sh]
    protocol: acp
