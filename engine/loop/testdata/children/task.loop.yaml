name: task
entry: work
inputs:
  required: [task]
  optional: [{ name: level, choices: [low, high] }]
defaults: { agent: claude, on_error: park }
agents: { person: { external: true } }
outputs: { summary: "{{nodes.work.stdout?}}" }
nodes:
  work: { type: prompt, prompt: "{{inputs.task}}", next: keep }
  keep: { type: commit, message: Work, terminal: true }
