package ledger

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Loop returns the run's own copy of its loop.
func (l *Ledger) Loop() (*loop.Loop, error) {
	source := l.State.Source
	if l.loop != nil && l.source.Equal(source) {
		return l.loop, nil
	}
	read := func(path string) ([]byte, error) {
		hash, ok := source.Files[path]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return l.Folder.Get(hash)
	}
	text, err := read(source.Path)
	if err != nil {
		return nil, err
	}
	compiled, diagnostics := loop.Parse(source.Path, text, loop.Options{ReadFile: read, Stored: true, Bindings: source.Bindings})
	if compiled == nil {
		return nil, fmt.Errorf("the run's copy of its loop does not load; use the loopdesk that started it, or a newer one:\n%s",
			diagnostics[0].Format(text))
	}
	l.loop, l.source = compiled, source
	return compiled, nil
}

// UseLoop stores a copy of a loop. Once the state names the source that is
// returned, Loop returns this very loop and does not compile it again.
func (l *Ledger) UseLoop(compiled *loop.Loop) (machine.Source, error) {
	if err := StoreLoop(l.Folder, compiled); err != nil {
		return machine.Source{}, err
	}
	l.loop, l.source = compiled, SourceOf(compiled)
	return l.source, nil
}

// StoreLoop stores the files that a loop was compiled from.
func StoreLoop(folder store.Folder, compiled *loop.Loop) error {
	for _, data := range compiled.Sources {
		if _, err := folder.Put(data); err != nil {
			return err
		}
	}
	return nil
}

// SourceOf names the files that a loop was compiled from.
func SourceOf(compiled *loop.Loop) machine.Source {
	source := machine.Source{Path: compiled.Path, Files: map[string]string{}, Modules: compiled.Modules, Bindings: compiled.Bindings}
	for path, data := range compiled.Sources {
		source.Files[path] = store.Sum(data)
	}
	return source
}

// Clone returns an independent ledger that starts from what this one has read.
func (l *Ledger) Clone() *Ledger {
	return &Ledger{Folder: l.Folder, RunPath: l.RunPath, State: machine.Clone(l.State), loop: l.loop, source: l.source, offset: l.offset}
}

// CheckModules returns a refusal if a hook module, or a file that one imports, differs from the run's copy.
func (l *Ledger) CheckModules() error {
	source := l.State.Source
	for _, path := range source.Modules {
		if data, err := os.ReadFile(path); err != nil || store.Sum(data) != source.Files[path] {
			return machine.Refuse(fmt.Sprintf("the loop changed since the run started: %s is not what it was. "+
				"Put it back, or go on with the change: loopdesk adopt %s", path, l.RunPath))
		}
	}
	return nil
}
