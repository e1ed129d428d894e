# Carries out one plan, reviews the work, and gets it past three checks. An agent then commits only the plan's files.
#   loopdesk run plan-dev.loop.yaml -i docs/plans/search.md
name: plan-dev
entry: dev
defaults: { agent: claude, on_error: park, on_cap: park }
sessions: { main: }
require:
  - { reach: commit, after: types.exit_0, since: [fix-types, fix-lint, fix-tests] }
nodes:
  dev: { type: prompt, session: main, prompt: "Carry out the plan in {{input}}. Do not commit.", next: review }
  review:
    type: prompt
    prompt: Compare the uncommitted changes with the plan in {{input}}, and mend what is wrong or missing. Do not commit.
    next: types
  # Any fix may break an earlier check, so each leads back to the first.
  types: { type: command, cmd: make typecheck, max_visits: 16, on: { exit_0: lint, exit_non_zero: fix-types } }
  lint: { type: command, cmd: make lint, max_visits: 16, on: { exit_0: test, exit_non_zero: fix-lint } }
  test: { type: command, cmd: make test, max_visits: 16, on: { exit_0: commit, exit_non_zero: fix-tests } }
  fix-types: { type: prompt, session: main, prompt: "Mend the type errors in {{nodes.types.log_path}}.", next: types }
  fix-lint: { type: prompt, session: main, prompt: "Mend the findings in {{nodes.lint.log_path}}.", next: types }
  fix-tests: { type: prompt, session: main, prompt: "Mend the failures in {{nodes.test.log_path}}.", next: types }
  commit:
    type: prompt
    session: main
    prompt: |
      Commit the files that you changed for {{input}}, and no others. Edit nothing.
      If the commit was made, end your answer with a line that holds only COMMIT_OK.
    on:
      stdout_matches: { pattern: '(^|\n)COMMIT_OK$', next: done }
      default: park
  done: { type: stop }
