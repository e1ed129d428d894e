# Works through a task list: a commit for each task that passes, a revert for each that does not.
name: tasks
entry: read
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
  on_cap: park
sessions: { worker: }
preflight:
  cmd: |
    changes=$(git status --porcelain --untracked-files=normal) || { echo "This loop commits its work. Run it in a git repository."; exit 1; }
    [ -z "$changes" ] || [ "$LOOP_WORKTREE" = true ] && exit
    echo "This loop needs a clean tree. Commit or stash your changes, or run it with --worktree."
    exit 1
require:
  - { reach: commit, after: test.exit_0, since: [task, work, fix] }
nodes:
  read:
    type: command
    env:
      TASKS: <<tasks>>
    cmd: cat -- "$TASKS"
    next: baseline
  # With tests that are red from the start, every task would be reverted.
  baseline:
    type: command
    cmd: <<test>>
    next: clean
  # What the tests or the run itself leave in the tree would end up in the first commit.
  clean:
    type: command
    cmd: |
      git status --short --untracked-files=normal | grep . || exit 0
      echo "Have git ignore these files, or remove them."
      exit 1
    next: task
  task:
    type: each
    items: "{{nodes.read.stdout}}"
    on: { item: work, done: report }
  work:
    type: prompt
    session: worker
    new_session: true
    visits_per: task
    prompt: |
      Do task {{nodes.task.index}} of {{nodes.task.count}}, with tests:

      {{nodes.task.item}}

      Read the code around it first, and follow its style. The other tasks get their own turns, so do
      only this one. If part of it is in the tree already, go on from there.
      Do not commit or edit the task list: your work is committed for you once this command passes.
      <<test>>
      {{note}}
    next: test
  test:
    type: command
    visits_per: task
    cmd: <<test>>
    on: { exit_0: commit, exit_non_zero: fix }
  fix:
    type: prompt
    session: worker
    max_visits: 3
    visits_per: task
    on_cap: revert
    prompt: |
      The tests passed before this task, and now fail: {{nodes.task.item}}
      Their output is in {{nodes.test.log_path}}.
      Find the cause and mend it. Do not weaken, skip or delete a check, and do not commit. {{note}}
    next: test
  # A crash may repeat commit or revert. The second time, neither finds anything to do.
  commit:
    type: command
    visits_per: task
    cmd: |
      git add --all || exit
      git diff --cached --quiet || git commit --quiet --message {{nodes.task.item}}
    next: task
  revert:
    type: command
    visits_per: task
    cmd: |
      git add --all && git stash push --message "{{run_id}} gave up: {{nodes.task.item}}"
    next: task
  report:
    type: command
    cmd: |
      git stash list --fixed-strings --grep ": {{run_id}} gave up: "
    next: done
  done: { type: stop }
