package main

import (
	"os"
	"os/exec"
	"testing"
)

func TestShellBashFailsAPipelineAndNeedsBash(t *testing.T) {
	d := newDesk(t)
	d.write("a.loop.yaml", `name: a
entry: plain
nodes:
  plain: { type: command, cmd: "false | true", next: strict }
  strict: { type: command, shell: bash, cmd: "words=({{input}} b); echo \"<${words[0]}>\"; false | true" }
`)
	d.exits(int(exitEndedBadly), "loopdesk run a.loop.yaml --run-id a --input 'x $HOME'", "✓ plain exit=0", "there is no bash on the PATH")
	bash, err := exec.LookPath("bash")
	d.must(err)
	d.must(os.Symlink(bash, d.path(".tools/bash")))
	d.exits(int(exitEndedBadly), "loopdesk resume a", "<x $HOME>", "✗ strict exit=1")
}
