# Has three reviewers read your change at once, and an agent mend it until they agree.
name: reviewers
entry: test
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
  on_cap: park
git:
  changes_since: <<base>>
sessions: { fixer: }
require:
  - { reach: done, after: test.exit_0, since: [fix, revise] }
  - { reach: done, after: agreed.exit_0, since: [fix, revise] }
nodes:
  test:
    type: command
    visits_per: revise
    cmd: <<test>>
    on: { exit_0: diff, exit_non_zero: fix }
  fix:
    type: prompt
    session: fixer
    max_visits: 3
    visits_per: revise
    prompt: |
      This command fails, and its output is in {{nodes.test.log_path}}:
      <<test>>
      Find the cause and mend it. Do not weaken, skip or delete a check, and do not commit. {{note}}
    next: test
  diff:
    type: command
    cmd: test -s {{changes.path}}
    on: { exit_0: panel, exit_non_zero: unchanged }
  panel:
    type: parallel
    branches: [correctness, security, upkeep]
    next: agreed
  correctness:
    type: prompt
    permissions: read
    prompt: |
      Review the change in {{changes.path}}, and read the code around it.
      Look for wrong behaviour: edge cases, lost errors, races, broken callers, and tests that would pass without the change.
      Other reviewers cover the rest. List only faults that should hold up a merge, each with its file and its cure.
      End with a json fence that holds {"verdict": "approve"} if there are none, or else {"verdict": "changes"}.
  security:
    type: prompt
    permissions: read
    prompt: |
      Review the change in {{changes.path}}, and read the code around it.
      Look for harm: input that is trusted, missing checks of who may do what, leaked secrets, and ways to lose data.
      Other reviewers cover the rest. List only faults that should hold up a merge, each with its file and its cure.
      End with a json fence that holds {"verdict": "approve"} if there are none, or else {"verdict": "changes"}.
  upkeep:
    type: prompt
    permissions: read
    prompt: |
      Review the change in {{changes.path}}, and read the code around it.
      Look for what will cost the next reader: duplicated or dead code, misleading names, needless layers, and outdated docs.
      Other reviewers cover the rest. List only faults that should hold up a merge, each with its file and its cure.
      End with a json fence that holds {"verdict": "approve"} if there are none, or else {"verdict": "changes"}.
  # An answer with no verdict is no approval.
  agreed:
    type: command
    cmd: |
      [ {{nodes.correctness.json.verdict?}} = approve ] &&
      [ {{nodes.security.json.verdict?}} = approve ] &&
      [ {{nodes.upkeep.json.verdict?}} = approve ]
    on: { exit_0: done, exit_non_zero: revise }
  revise:
    type: prompt
    session: fixer
    max_visits: 3
    prompt: |
      Three reviewers read the change in {{changes.path}}.

      On correctness: {{nodes.correctness.stdout}}

      On security: {{nodes.security.stdout}}

      On upkeep: {{nodes.upkeep.stdout}}

      Check each fault, and mend those that are real. Where a reviewer is wrong, make the code or a test
      show why, since the next review sees only those. Do not commit. {{note}}
    next: test
  unchanged: { type: stop, status: failed }
  done: { type: stop }
