package report

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Closing returns the plain lines that follow a run's ending in a shell: what came of it, and the next steps.
// It is empty for a run whose ending says it all, because it had no agent's cost, no items, no changes and no worktree.
func (r Run) Closing() string {
	cost, items, files, trouble := r.costText(), r.ItemsText(), r.Work.FilesText(), r.troubleText()
	if cost+items+files+r.Work.Where == "" {
		return ""
	}
	if files != "" {
		files += ": " + r.Work.firstPaths(3, unchanged)
	} else if r.Work.Unknown == "" && r.Work.Where == "" {
		files = "no files"
	}
	rows := [][2]string{
		{"took", join(", ", r.TimeText(), r.Usage().Cost())}, {"items", items}, {"noted", trouble}, {"changed", files}, {"work", r.Work.Where},
	}
	for _, next := range r.Next {
		rows = append(rows, [2]string{next.Name, next.Command})
	}
	var lines []string
	for _, row := range rows {
		if row[1] != "" {
			lines = append(lines, fmt.Sprintf("  %-8s %s", row[0], lineEnds.Replace(machine.Visible(row[1]))))
		}
	}
	return strings.Join(lines, "\n")
}
