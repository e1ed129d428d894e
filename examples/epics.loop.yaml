# Builds the open epics of a plan, with a review and a commit for each, and then has the whole work audited.
#
#   loopdesk run epics.loop.yaml --set plan=docs/plan.md
name: epics
entry: survey

inputs:
  required: [{ name: plan, description: The file that lists the epics }]
  optional: [{ name: only, description: The id of one epic to build, default: all }]

defaults:
  agent: builder
  timeout: 1h
  on_error: park
  on_cap: park
  preamble: The plan is in {{inputs.plan}}. The loop makes the commits, so make none.

agents:
  builder:
    bin: claude
    model: opus
    system: You write code that looks as if the project's own authors wrote it, and you test what you write.
    mcp:
      library-docs: { command: npx, args: [-y, "@upstash/context7-mcp"] }
  critic:
    bin: claude
    model: sonnet
    permissions: read
    system: You judge work by reading it, and take no claim on trust. Ask only for changes that you can justify.

sessions: { work: }
preflight: { clean: true }

require:
  - { reach: keep, after: review.accept, since: [build] }
  - { reach: done, after: audit.accept, since: [build, polish] }

outputs:
  epics: "{{nodes.epic.count?}}"
  last_epic: "{{nodes.build.any_item.json.subject?}}"
  audit: "{{nodes.audit.json.verdict?}}"

nodes:
  survey:
    type: prompt
    agent: critic
    prompt: "List the epics that are not finished, each after those that it depends on. Which to list: {{inputs.only}}"
    schema:
      type: object
      required: [epics]
      properties:
        epics:
          type: array
          items:
            type: object
            required: [id, goal]
            properties: { id: { type: string }, goal: { type: string } }
    next: epic

  epic:
    type: each
    items: "{{nodes.survey.json.epics}}"
    on: { item: build, done: audit }

  build:
    type: prompt
    max_visits: 4
    visits_per: epic
    on_cap: drop
    prompt: |
      Build {{nodes.epic.item.id}}: {{nodes.epic.item.goal}}
      Then mark it as finished in the plan. If it rests on work that is missing, change nothing and say so.
      What a reviewer wants changed, if one has read it: {{nodes.review.this_item.json.changes?}}
    schema:
      type: object
      required: [blocked, subject, notes]
      properties:
        blocked: { type: boolean, description: Work that this epic rests on is missing }
        subject: { type: string, minLength: 1, maxLength: 60, description: The subject of a commit message }
        notes: { type: string, description: What a reviewer should know }
    next: possible

  possible: { type: if, test: not nodes.build.json.blocked, then: review, else: blocked }

  review:
    type: prompt
    agent: critic
    visits_per: epic
    prompt: |
      Does the uncommitted work meet {{nodes.epic.item.id}} as the plan words it, and do tests show that?
      Its author says: {{nodes.build.json.notes}}
    schema: &verdict
      type: object
      required: [verdict, changes]
      properties:
        verdict: { enum: [accept, revise] }
        changes: { type: array, items: { type: string } }
    route: verdict
    outcomes: { accept: keep, revise: build }

  keep:
    type: commit
    visits_per: epic
    message: "{{nodes.epic.item.id}}: {{nodes.build.json.subject}}"
    next: epic

  # Later epics may rest on this one, so the run does not go on without it.
  drop: { type: revert, to: epic, next: blocked }

  audit:
    type: prompt
    agent: critic
    model: opus
    prompt: "{{changes.path}} holds all the epics together. Look for what a review of one could not see: parts that do not fit, repeats and gaps."
    schema: *verdict
    route: verdict
    outcomes: { accept: done, revise: polish }

  polish:
    type: prompt
    session: work
    max_visits: 3
    prompt: "An audit of the finished epics asks for these changes. Make them: {{nodes.audit.json.changes}}"
    next: keep-polish

  keep-polish: { type: commit, message: Make the changes that the audit asked for, next: audit }

  blocked: { type: stop, status: incomplete }
  done: { type: stop }
