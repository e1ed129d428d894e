package render

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// longestFixList is the most characters of fixes that Iterward's message holds. An orchestrator's tools may cut a longer reply.
const longestFixList = 20_000

// fixesField returns the last field of the standard message.
func fixesField(l *loop.Loop, s *machine.State, v *machine.Visit, runPath string) string {
	switch {
	case len(v.Fixes) == 0:
		return "Fixes: none"
	case spills(l, v):
		return fmt.Sprintf("Fixes: %d errors, listed in %s.", len(v.Fixes), Beside(runPath, fixesFile(l, s, v)))
	}
	return "Fixes:\n" + fixList(l, v)
}

func fixList(l *loop.Loop, v *machine.Visit) string {
	if l.IterwardShapes {
		return strings.Join(document.GroupByPrefix(v.Fixes), "\n")
	}
	return strings.Join(document.Group(v.Fixes), "\n")
}

// spills reports whether a visit's message names a file in place of its fixes. A launched agent's prompt always holds them.
func spills(l *loop.Loop, v *machine.Visit) bool {
	return l.IterwardShapes && v.External && len(utf16.Encode([]rune(fixList(l, v)))) > longestFixList
}

// fixesFile returns the file that a visit's fixes spill to. Each node's files are numbered from 1.
func fixesFile(l *loop.Loop, s *machine.State, v *machine.Visit) string {
	n := 1
	for _, earlier := range s.Visits[:v.Index-1] {
		if earlier.Node == v.Node && spills(l, earlier) {
			n++
		}
	}
	return fmt.Sprintf("out/%s-fixes.%d.txt", v.Node, n)
}

// SpillFixes writes the file of fixes that the open dispatch's message names, if it names one.
func SpillFixes(folder store.Folder, l *loop.Loop, s *machine.State) error {
	v := s.Dispatch()
	if v == nil || !spills(l, v) {
		return nil
	}
	file := fixesFile(l, s, v)
	if err := os.MkdirAll(filepath.Dir(folder.Path(file)), 0o700); err != nil {
		return err
	}
	return folder.Replace(file, []byte(fixList(l, v)))
}
