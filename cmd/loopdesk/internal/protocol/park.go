package protocol

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine"
)

// parkNote returns all that a person needs to know of a park in one text, since Iterward's stop has no other field for it.
func parkNote(r *engine.Run, s engine.Snapshot) string {
	note := s.Park.Reason
	switch v := lastClosed(s); {
	case v == nil:
	case s.Park.Cause == engine.ByEdge:
		note = fmt.Sprintf("%s reported %s in %s", v.Agent, v.Outcome, r.Path(v.Document))
	case s.Park.Cause == engine.ByCap:
		note += fmt.Sprintf(" opens since the last human move; the last one was closed as %s, with the document %s", v.Outcome, r.Path(v.Document))
	}
	if len(s.Park.Fixes) == 0 {
		return note
	}
	fixes := strings.Join(engine.GroupedByPrefix(s.Park.Fixes), "\n")
	if utf8.RuneCountInString(fixes) > longestRefusal {
		// The name depends on the park alone, so a repeated call gives the same reply.
		file := fmt.Sprintf("out/%s-opens.%d.txt", s.At, parksAt(s))
		if path := filepath.Join(r.Dir(), file); os.MkdirAll(filepath.Dir(path), 0o700) == nil && os.WriteFile(path, []byte(fixes), 0o600) == nil {
			return fmt.Sprintf("%s; its %d fixes are in %s", note, len(s.Park.Fixes), r.Path(file))
		}
	}
	return note + "; its fixes are:\n" + fixes
}

// lastClosed returns the latest closed dispatch of the node that the run stands at, or nil.
func lastClosed(s engine.Snapshot) *engine.Visit {
	for _, v := range slices.Backward(s.Visits) {
		if v.Node == s.At && closed(v) {
			return v
		}
	}
	return nil
}

// parksAt counts the times that the run has parked at the node that it stands at.
func parksAt(s engine.Snapshot) int {
	parks := 0
	for _, t := range s.History {
		if t.From == s.At && t.To == "" {
			parks++
		}
	}
	return parks
}
