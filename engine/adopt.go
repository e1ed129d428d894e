package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Adopt makes the run go on with another version of its loop. It is refused if
// the name differs, the current node is gone, or a gate would be passed.
func (r *Run) Adopt(ctx context.Context, l *loop.Loop) (Snapshot, error) {
	return r.human(ctx, func(m *ledger.Move) error {
		source := ledger.SourceOf(l)
		if source.Equal(m.State.Source) {
			return nil
		}
		events, err := m.Adopt(l, source)
		if err == nil {
			err = ledger.Keep(r.folder, l)
		}
		return m.Emit(events, err)
	})
}

// Outdated reports whether a file of the loop on disk differs from the run's copy.
// A loop that has no file, such as a preset, is never outdated.
func (s Snapshot) Outdated() bool {
	for path, hash := range s.Source.Files {
		data, err := os.ReadFile(path)
		if !errors.Is(err, fs.ErrNotExist) && store.Sum(data) != hash {
			return true
		}
	}
	return false
}
