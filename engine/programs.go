package engine

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// MissingPrograms returns an error for each agent that a node would launch from workDir and that is not installed.
func MissingPrograms(l *loop.Loop, workDir string) []loop.Diagnostic {
	var missing []loop.Diagnostic
	seen := map[string]bool{}
	check := func(a *loop.Agent, hasOwnDir bool) {
		if a == nil || a.External || seen[a.Name] {
			return
		}
		seen[a.Name] = true
		bin, where := a.Bin, "on PATH"
		if strings.ContainsRune(bin, filepath.Separator) {
			where = "there"
			if !filepath.IsAbs(bin) {
				if hasOwnDir { // The node's own directory is known only when it runs.
					return
				}
				bin, _ = filepath.Abs(filepath.Join(workDir, bin))
			}
		}
		if _, err := exec.LookPath(bin); err != nil {
			missing = append(missing, loop.Diagnostic{
				Severity: loop.Error, Code: "missing-program", Span: a.Span,
				Message:    fmt.Sprintf("the agent %q needs the program %q, which is not %s or cannot be run", a.Name, a.Bin, where),
				Suggestion: fmt.Sprintf("install it, or set agents.%s.bin to its path", a.Name),
			})
		}
	}
	for _, n := range l.Nodes {
		for _, a := range l.AgentsOf(n) {
			check(a, n.Cwd != nil)
		}
	}
	if l.Supervisor != nil {
		check(l.Agents[l.Supervisor.Agent], false)
	}
	return missing
}
