package render

import (
	"cmp"
	"path/filepath"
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
	return strings.Join([]string{
		"Step: " + v.Node, "Run: " + runPath, "Document: " + Beside(runPath, v.Document),
		inputsField(l, s), "Note: " + fieldValue(v.Note, margin), fixesField(l, s, v, runPath),
	}, "\n")
}

// margin is one level of indentation in the message. Only the message's own fields and the headings of fixes have none.
const margin = "  "

// fieldValue indents the further lines of a value, so that they cannot be read as fields.
func fieldValue(text, indentation string) string {
	return document.Indent(cmp.Or(text, "none"), indentation)
}

func inputsField(l *loop.Loop, s *machine.State) string {
	if l.IterwardShapes && len(l.Inputs) == 0 {
		return "Inputs: none"
	}
	lines := []string{"Inputs:"}
	for _, in := range l.Inputs {
		value, indentation := s.Inputs[in.Name], margin+margin
		if l.IterwardShapes {
			indentation = margin
			if strings.TrimSpace(value) == "" {
				value = ""
			}
		}
		lines = append(lines, margin+in.Name+": "+fieldValue(value, indentation))
	}
	return strings.Join(lines, "\n")
}

// message returns the standard message of the visit, with that note in it.
func (s Scope) message(note string) string {
	v := *s.Visit
	v.Note = note
	return Message(s.Loop, s.State, &v, s.Folder.Path("run.json"))
}
