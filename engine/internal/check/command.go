package check

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
)

// runCommand runs a cmd check. If it fails, each line that it printed is an error.
// Otherwise the last line is the status, except that a preflight's lines are warnings.
func (c Call) runCommand(ctx context.Context) (Verdict, error) {
	stdin, err := json.Marshal(c.Context)
	if err != nil {
		return Verdict{}, err
	}
	env := []string{"LOOP_FILE=" + c.File, "LOOP_RUN_DIR=" + c.Context.RunDir, fmt.Sprint("LOOP_WORKTREE=", c.Context.Worktree)}
	out, err := c.runProcess(ctx, []string{"/bin/sh", "-c", c.Cmd}, env, append(stdin, '\n'))
	if err != nil {
		return Verdict{}, err
	}
	printed := out.stdout.lines()
	switch {
	case out.exit != 0:
		printed = append(printed, out.stderr.lines()...)
		if printed == nil {
			printed = []string{fmt.Sprintf("the %s exited %d and did not say why", c.Role, out.exit)}
		}
		return Verdict{Errors: printed}, nil
	case c.Role == Preflight:
		return Verdict{Warnings: printed}, nil
	case printed != nil:
		return Verdict{Status: printed[len(printed)-1]}, nil
	}
	return Verdict{}, nil
}

// lines returns the lines that are not blank.
func (c *tailBuffer) lines() []string {
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(document.Normalize(c.data), "\uFFFD")) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
