# Carries out a plan in a Go module: starts from a sound tree, has two agents trim the result, and commits it once it passes.
#
#   loopdesk run build-plan.loop.yaml --set plan=docs/plan.md
name: build-plan
entry: compile

inputs:
  required: [{ name: plan, description: The file that holds the plan }]

defaults:
  agent: claude
  shell: bash
  timeout: 1h
  on_error: park
  on_cap: park
  preamble: The aim of this work is the plan in {{inputs.plan}}. Do not commit, and do not weaken a check.

agents:
  claude: { fallback: [codex] }
  codex: { fallback: [claude] }

preflight: { clean: true }
git: { own_branch: true }

require:
  - { reach: keep, after: verify.exit_0, since: [build, trim, trim-again, repair] }

outputs:
  commit: "{{nodes.keep.stdout?}}"

nodes:
  compile:
    type: command
    cmd: go version && go build ./...
    on: { exit_0: vet, exit_non_zero: unsound }

  vet:
    type: command
    cmd: go vet ./...
    on: { exit_0: build, exit_non_zero: tidy }

  tidy:
    type: prompt
    max_visits: 3
    prompt: |
      Before work on the plan begins, clear these complaints of go vet and change nothing else:
      {{nodes.vet.stderr}}
    next: vet

  build:
    type: prompt
    agent: codex
    prompt: Work through the plan to its end. For each behaviour, see a new test fail before you write the code.
    next: trim

  trim:
    type: prompt
    prompt: &trim |
      {{changes.path}} holds the work so far. Make it shorter and plainer without changing what it does:
      use what the project already has, and remove what the plan does not need.
    next: trim-again

  trim-again: { type: prompt, agent: codex, prompt: *trim, next: verify }

  # Bash runs with pipefail, so tail does not hide a failure of the tests.
  verify:
    type: command
    cmd: gofmt -w . && go vet ./... 2>&1 && go test ./... 2>&1 | tail -n 200
    on: { exit_0: keep, exit_non_zero: repair }

  repair:
    type: prompt
    max_visits: 3
    prompt: |
      The work does not pass yet. Find the cause of this and remove it:
      {{nodes.verify.stdout}}
      {{nodes.verify.stderr}}
    next: verify

  keep: { type: commit, message: "Carry out {{inputs.plan}}", next: done }

  unsound: { type: stop, status: failed }
  done: { type: stop }
