package render

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Beside returns the path of a file in the run folder. It is built from runPath,
// which names either the folder or its run.json.
func Beside(runPath, file string) string {
	if filepath.Base(runPath) == "run.json" {
		runPath = filepath.Dir(runPath)
	}
	return filepath.Join(runPath, file)
}

// Message returns the standard message of a dispatch. The paths in it are built from runPath.
func Message(l *loop.Loop, s *machine.State, v *machine.Visit, runPath string) string {
	lines := []string{"Step: " + v.Node, "Run: " + runPath, "Document: " + Beside(runPath, v.Document), "Inputs:"}
	for _, in := range l.Inputs {
		lines = append(lines, "  "+in.Name+": "+cmp.Or(s.Inputs[in.Name], "none"))
	}
	lines = append(lines, "Note: "+cmp.Or(v.Note, "none"))
	if len(v.Fixes) == 0 {
		return strings.Join(append(lines, "Fixes: none"), "\n")
	}
	return strings.Join(slices.Concat(lines, []string{"Fixes:"}, document.Group(v.Fixes)), "\n")
}

// message returns the standard message of the visit, with that note in it.
func (s Scope) message(note string) string {
	v := *s.Visit
	v.Note = note
	return Message(s.Loop, s.State, &v, s.Folder.Path("run.json"))
}
