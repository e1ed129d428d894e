package engine

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// MissingPrograms returns an error for each agent that a node would launch from workDir and that is not installed.
func MissingPrograms(l *loop.Loop, workDir string) []loop.Diagnostic {
	var missing []loop.Diagnostic
	seen := map[string]bool{}
	users := l.Nodes
	if l.Supervisor != nil {
		users = append(slices.Clip(users), &loop.Node{Agent: l.Supervisor.Agent})
	}
	for _, n := range users {
		a := l.Agents[n.Agent]
		if a == nil || a.External || seen[a.Name] {
			continue
		}
		seen[a.Name] = true
		bin, where := a.Bin, "on PATH"
		if strings.ContainsRune(bin, filepath.Separator) {
			where = "there"
			if !filepath.IsAbs(bin) {
				// The node's own directory is known only when it runs.
				if n.Cwd != nil {
					continue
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
	return missing
}
