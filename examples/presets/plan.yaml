# Carries out a written plan: build, review, three checks with a fixer each, commit.
name: plan
entry: dev
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
sessions: { main: }
templates:
  check:
    params: [name, cmd, then]
    nodes:
      "{{name}}":
        type: command
        cmd: "{{cmd}}"
        on: { exit_0: "{{then}}", exit_non_zero: "fix-{{name}}" }
      fix-{{name}}:
        type: prompt
        max_visits: 4
        on_cap: park
        prompt: |
          The {{name}} check fails. Its output is in {{nodes.{{name}}.log_path}}.
          Mend the cause. Do not weaken or skip the check, and do not commit.
        next: "{{name}}"
nodes:
  dev:
    type: prompt
    session: main
    prompt: |
      Read the plan in this file, and carry out all of it, with tests. Do not commit.
      <<plan>>
    next: review
  review:
    type: prompt
    session: main
    prompt: |
      Read your uncommitted changes as a reviewer who has only the plan. Mend what is missing,
      wrong or more than the plan asked for.
    next: typecheck
  commit:
    type: prompt
    session: main
    prompt: |
      Stage only the files that belong to the plan, and commit them with git. Keep the hooks on.
      If the commit was made, end your answer with a line that holds only COMMIT_OK.
    on:
      stdout_matches: { pattern: '(^|\n)COMMIT_OK\s*$', next: done }
      default: park
  done: { type: stop }
instances:
  - template: check
    vars:
      name: typecheck
      cmd: <<typecheck>>
      then: lint
  - template: check
    vars:
      name: lint
      cmd: <<lint>>
      then: test
  - template: check
    vars:
      name: test
      cmd: <<test>>
      then: commit
