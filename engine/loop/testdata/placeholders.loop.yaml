name: placeholders
entry: a
nodes:
  a:
    type: command
    cmd: | # {{input}}
      echo $(( {{input}} + 1 )) `echo {{note}}` {{.State.Pid}}
      {{input}} {{{note}}}
      cat <<'END'
      {{input}}
      END
  b: { type: command, cmd: "echo \"é\"\n{{nodes.a.stdot}} {{inputs.x}}" }
  c: { type: command, cmd: echo {{nodes.a.stdout?}} {{nodes.a}} }
