package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Adopt makes the run go on with another version of its loop. It is refused if
// the name differs, the current node is gone, or a gate would be passed.
func (r *Run) Adopt(ctx context.Context, l *loop.Loop) (Snapshot, error) {
	return r.tryUserMove(ctx, func(m *ledger.Move) error {
		l, err := withRunBindings(l, m.State.Source)
		if err != nil {
			return err
		}
		source := ledger.SourceOf(l)
		if source.Equal(m.State.Source) {
			return nil
		}
		events, err := m.Adopt(l, source)
		if err == nil {
			err = ledger.StoreLoop(r.folder, l)
		}
		return m.Emit(events, err)
	})
}

// withRunBindings applies the run's --agent bindings to a loop that has none of its own.
func withRunBindings(l *loop.Loop, source machine.Source) (*loop.Loop, error) {
	if err := machine.RefuseSketch(l); err != nil {
		return nil, err
	}
	if len(l.Bindings) > 0 || len(source.Bindings) == 0 {
		return l, nil
	}
	bound, diagnostics := l.Bind(source.Bindings)
	if bound == nil {
		first := diagnostics[slices.IndexFunc(diagnostics, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })]
		return nil, machine.Refuse("the run's --agent bindings do not fit this loop: " + first.Message)
	}
	return bound, nil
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
