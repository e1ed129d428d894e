# An author does the task that -i gives, until a reviewer with fresh eyes accepts it.
name: review
entry: author
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
sessions: { author: }
artifacts:
  review: { file: "review.{attempt}.md" }
nodes:
  author:
    type: prompt
    session: author
    prompt: |
      Do this task, with tests, and do not commit: {{input}}
      If a review follows, answer each of its points with a change or a reason.
      {{artifacts.review?}} {{note}}
    next: review
  review:
    type: prompt
    permissions: read
    writes: review
    prompt: |
      Someone else was given this task: {{input}}
      Review the uncommitted work. List only faults that matter, each with its file and its cure.
    outcomes: { approve: done, changes: author }
  done: { type: stop }
