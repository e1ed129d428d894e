// Package view writes run.json, state.json and summary.json, which show a run
// to other programs. The engine never reads them back.
package view

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Write replaces the views that are not displaced, and the file of fixes that the open dispatch may name.
func Write(folder store.Folder, l *loop.Loop, s *machine.State) error {
	return errors.Join(
		render.SpillFixes(folder, l, s),
		write(folder, l, "run.json", NewRun(l, s)),
		write(folder, l, "state.json", newState(folder, s)),
		write(folder, l, "summary.json", newSummary(s)),
	)
}

// Displaced reports whether an artifact has the name of that view, which must then not be written.
func Displaced(l *loop.Loop, file string) bool {
	return slices.ContainsFunc(l.Artifacts, func(a *loop.Artifact) bool { return strings.EqualFold(a.File, file) })
}

func write[T Run | state | summary](folder store.Folder, l *loop.Loop, file string, view T) error {
	if Displaced(l, file) {
		return nil
	}
	data, err := json.MarshalIndent(view, "", "  ")
	if err != nil {
		return err
	}
	return folder.Replace(file, append(data, '\n'))
}

// Time is a moment, written as JavaScript writes one, or as null if it is zero.
type Time time.Time

// IsZero reports whether there is no moment.
func (t Time) IsZero() bool { return time.Time(t).IsZero() }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return time.Time(t).UTC().AppendFormat(nil, `"2006-01-02T15:04:05.000Z"`), nil
}

// orNull returns nil for an empty string.
func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// list returns a slice that is never written as null.
func list(items []string) []string { return append([]string{}, items...) }
