package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const tutorialScript = `
exec sh tutorial.sh
stdout '^ok$'
stdout 'Keep this fix\?'
stdout '"decision":"approved"'
stdout '^1 passed, 0 failed$'
stderr '\Aexit 3\n\n  took .*\n  report .*\n  remove .*\n\z'
grep '"exit_status": "ok"' try/.loopdesk/runs/first/summary.json
-- tutorial.sh --
`

// TestTheTutorial saves the page's files and types its commands, except the one that opens the IDE.
func TestTheTutorial(t *testing.T) {
	page := manual(t)["../../docs/tutorial.md"]
	names := regexp.MustCompile("Save this as `(.*?)`").FindAllStringSubmatch(page, -1)
	script := tutorialScript
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		if block[1] == "yaml" {
			script += "cat >" + names[0][1] + " <<'END'\n" + block[2] + "END\n"
			names = names[1:]
			continue
		}
		for line := range strings.Lines(block[2]) {
			if line != "loopdesk mend.loop.yaml\n" {
				script += "{ " + line + "} || echo exit $? >&2\n"
			}
		}
	}
	path := filepath.Join(t.TempDir(), "tutorial.txtar")
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Files: []string{path}, Setup: isolate})
}
