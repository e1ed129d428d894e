# Reviews a branch with only the reviewers that its change calls for, and commits fixes for what is serious.
#
#   loopdesk run triage-review.loop.yaml
name: triage-review
entry: triage

inputs:
  optional:
    - { name: notify, description: "A program that is given the verdict as its argument, such as notify-send", default: echo }

defaults:
  agent: claude
  timeout: 30m
  on_error: park
  preamble: This is the review of a branch that is meant for main. Leave git to the loop.

preflight: { clean: true }
git: { changes_since: main }

outputs:
  size: "{{nodes.triage.json.size?}}"
  verdict: "{{nodes.weigh.json.summary?}}"
finally: tell

nodes:
  triage:
    type: prompt
    model: haiku
    tools: { allow: [] }
    prompt: |
      Say how big this change is, and which kinds of review would be worth their cost.

      {{changes}}
    schema:
      type: object
      required: [size, logic, failures, tests, comments, docs]
      properties:
        size: { enum: [tiny, modest, big] }
        logic: { type: boolean, description: The program behaves differently }
        failures: { type: boolean, description: Something new can go wrong at run time }
        tests: { type: boolean, description: Some of the change ought to have a test }
        comments: { type: boolean, description: Comments were written or may now be stale }
        docs: { type: boolean, description: Users will notice the change }
    next: needed

  needed:
    type: if
    test: >-
      nodes.triage.json.logic || nodes.triage.json.failures || nodes.triage.json.tests ||
      nodes.triage.json.comments || nodes.triage.json.docs
    then: panel
    else: done

  # One reviewer's failure does not waste the work of the others.
  panel:
    type: parallel
    branches: [logic, failures, tests, comments, docs]
    on: { exit_0: weigh, exit_non_zero: heard }

  logic:
    <<: &reviewer
      type: prompt
      permissions: read
      system: You review code. Give each finding with its file, its line and the harm that it does.
    when: nodes.triage.json.logic
    prompt: Find inputs for which the code in {{changes.path}} gives a wrong result.
  failures:
    <<: *reviewer
    when: nodes.triage.json.failures
    prompt: Find errors that the code in {{changes.path}} drops, hides or reports badly.
  tests:
    <<: *reviewer
    when: nodes.triage.json.tests
    prompt: Find lines in {{changes.path}} that could be broken without a test failing.
  comments:
    <<: *reviewer
    when: nodes.triage.json.comments
    prompt: Find comments in and around {{changes.path}} that the code contradicts.
  docs:
    <<: *reviewer
    when: nodes.triage.json.docs
    prompt: Find pages of the manual that {{changes.path}} makes untrue or incomplete.

  # A reviewer that was skipped has no exit code.
  heard:
    type: if
    test: >-
      (nodes.logic.exit_code ?? 1) == 0 ||
      (nodes.failures.exit_code ?? 1) == 0 ||
      (nodes.tests.exit_code ?? 1) == 0 ||
      (nodes.comments.exit_code ?? 1) == 0 ||
      (nodes.docs.exit_code ?? 1) == 0
    then: weigh
    else: park

  weigh:
    type: prompt
    permissions: read
    prompt: |
      Check these findings against the code, and drop repeats. List as serious only what must not be merged.
      A heading with nothing after it was not reviewed.

      Logic: {{nodes.logic.stdout?}}
      Failures: {{nodes.failures.stdout?}}
      Tests: {{nodes.tests.stdout?}}
      Comments: {{nodes.comments.stdout?}}
      Docs: {{nodes.docs.stdout?}}
    schema:
      type: object
      required: [summary, serious]
      properties:
        summary: { type: string, maxLength: 200 }
        serious: { type: array, items: { type: string } }
    next: serious

  serious: { type: if, test: len(nodes.weigh.json.serious) > 0, then: mend, else: done }

  mend:
    type: prompt
    prompt: "Mend each of these, with a test where one can show the fault: {{nodes.weigh.json.serious}}"
    next: keep

  keep:
    type: commit
    message: Mend what the review found
    on: { exit_0: done, unchanged: unmended }

  tell:
    type: command
    env: { NOTIFY: "{{inputs.notify}}" }
    cmd: '"$NOTIFY" "The review ended {{status}}. {{nodes.weigh.json.summary?}}"'

  unmended: { type: stop, status: incomplete }
  done: { type: stop }
