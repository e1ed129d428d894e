name: kept
entry: draft
finally: clean
outputs: { tag: "{{nodes.review.json.tag}}", status: "{{status}}" }
agents:
  one-way:
    bin: sh
    new_session_args: [-c, 'cat >>heard; echo "draft $LOOP_VISIT" >>draft.txt']
    prompt_via: stdin
  live: { bin: sh, args: [live.sh], protocol: acp }
defaults: { on_error: park }
nodes:
  draft: { type: prompt, agent: one-way, prompt: Draft., next: keep }
  keep: { type: commit, message: "keep {{visit}}", next: review }
  review:
    type: gate
    ask: [{ name: depth, choices: [quick, deep], default: quick }, tag]
    on: { approve: deep, reject: draft, redo: undo }
  undo: { type: revert, to: draft, next: draft }
  deep: { type: if, test: nodes.review.json.depth == "deep", then: build, else: done }
  build: { type: prompt, agent: live, permissions: ask, prompt: Build., next: done }
  done: { type: stop }
  clean: { type: command, cmd: "test ! -e hold || { touch held; sleep 60; }; echo cleaned {{status}} >>heard" }
