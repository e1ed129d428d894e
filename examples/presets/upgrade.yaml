# Upgrades dependencies one by one, and reverts each that stays red.
name: upgrade
entry: prepare
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
  on_cap: park
preflight: { clean: true }
require:
  - { reach: commit, after: test.exit_0, since: [dependency, upgrade, fix] }
nodes:
  prepare:
    type: command
    cmd: <<install>>
    next: baseline
  # With tests that are red from the start, every upgrade would be reverted.
  baseline:
    type: command
    cmd: <<test>>
    next: outdated
  # What the tests leave in the tree would end up in the first commit.
  outdated:
    type: command
    on_enter: { clean: true }
    cmd: <<outdated>>
    retry: { times: 1, delay: 5s }
    next: dependency
  dependency:
    type: each
    items: "{{nodes.outdated.stdout}}"
    on: { item: upgrade, done: done }
  upgrade:
    type: command
    visits_per: dependency
    env: { DEP: "{{nodes.dependency.item}}" }
    cmd: <<upgrade>>
    on: { exit_0: test, exit_non_zero: revert }
  test:
    type: command
    visits_per: dependency
    cmd: <<test>>
    on: { exit_0: commit, exit_non_zero: fix }
  fix:
    type: prompt
    max_visits: 3
    visits_per: dependency
    on_cap: revert
    prompt: |
      This command passed until {{nodes.dependency.item}} was upgraded:
      <<test>>
      Its output now is in {{nodes.test.log_path}}. The uncommitted changes are the upgrade and any earlier tries at a fix.
      Read what changed in the dependency, and adapt our code to it. Keep the new version, and leave other
      dependencies as they are. Do not weaken, skip or delete a check, and do not commit. {{note}}
    next: test
  commit:
    type: commit
    visits_per: dependency
    message: Upgrade {{nodes.dependency.item}}
    next: dependency
  revert:
    type: revert
    visits_per: dependency
    to: dependency
    next: reinstall
  # Git does not take back what it ignores, such as node_modules.
  reinstall:
    type: command
    visits_per: dependency
    cmd: <<install>>
    next: dependency
  done: { type: stop }
