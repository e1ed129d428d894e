name: broken
entry: work
nodes:
  work: { type: command, cmd: ls, next: gone }
  back: { type: subloop, loop: ../subloops.loop.yaml }
