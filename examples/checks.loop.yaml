# A loop of commands alone: it needs no agent. Run it in a git repository:
#
#   loopdesk run checks.loop.yaml
name: checks
entry: whitespace

defaults:
  timeout: 2m
  on_error: report

nodes:
  whitespace:
    type: command
    cmd: git diff --check
    on: { exit_0: changes, exit_non_zero: report }

  changes:
    type: command
    cmd: git status --short
    # The first edge that applies is taken; next is tried last.
    on:
      exit_non_zero: report
      stdout_matches: { pattern: '\S', next: list }
    next: done

  list:
    type: command
    # A value in a cmd is data: no file name in it can run as a command.
    cmd: printf 'Not committed yet:\n%s\n' {{nodes.changes.stdout}}
    next: done

  report:
    type: command
    # With ? a node that has not run gives nothing instead of an error.
    cmd: |
      printf '%s\n' "A check failed." {{nodes.whitespace.stdout}} {{nodes.whitespace.stderr}} {{nodes.changes.stderr?}}
      exit 1
    terminal: true

  done: { type: stop }
