# Takes the issue that -i gives to a tested and reviewed commit on a new branch.
name: issue
entry: build
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
  on_cap: park
sessions: { author: }
preflight: { clean: true }
git: { own_branch: true }
require:
  - { reach: commit, after: test.exit_0, since: [build, fix, revise] }
  - { reach: commit, after: review.approve, since: [build, fix, revise] }
nodes:
  build:
    type: prompt
    session: author
    prompt: |
      Resolve this issue:

      {{input}}

      Read the code that it touches first. For a bug, begin with a test that shows it. Make the smallest
      change that resolves all of the issue, with tests, and update the docs that it outdates. Do not commit. {{note}}
    next: test
  test:
    type: command
    visits_per: revise
    cmd: <<test>>
    on: { exit_0: diff, exit_non_zero: fix }
  fix:
    type: prompt
    session: author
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
    on: { exit_0: review, exit_non_zero: unchanged }
  review:
    type: prompt
    permissions: read
    max_visits: 3
    visits_per: diff
    prompt: |
      Someone else was given this issue:

      {{input}}

      Their change passes the tests, and its diff is in {{changes.path}}. Read it and the code around it.
      Does it resolve all of the issue, and nothing else? Would its tests fail without it? What does it break?
      List only faults that should hold up a merge, each with its file and its cure. With none, approve.
    route: verdict
    outcomes: { approve: describe, changes: revise }
  revise:
    type: prompt
    session: author
    max_visits: 3
    prompt: |
      A reviewer asks for changes:

      {{nodes.review.stdout}}

      Mend each fault. Where the reviewer is wrong, make the code or a test show why, since the
      next review sees only those. Do not commit. {{note}}
    next: test
  describe:
    type: prompt
    session: author
    permissions: read
    prompt: |
      Write the commit message for your change: a short imperative subject, a blank line, and why it was needed.
      Answer with the message alone, in no fence.
    next: commit
  commit:
    type: commit
    message: "{{nodes.describe.stdout}}"
    next: done
  unchanged: { type: stop, status: failed }
  done: { type: stop }
