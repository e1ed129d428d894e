package render

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxOutputBytes is the most output that a placeholder reads. It equals the size limit of a rendered text.
const maxOutputBytes = 16 << 20

// OnDisk returns the scope of a visit of a stored run.
func OnDisk(folder store.Folder, l *loop.Loop, s *machine.State, v *machine.Visit) Scope {
	return Scope{Loop: l, State: s, Visit: v, Folder: folder, Files: diskFiles{folder}}.WithContext(context.Background())
}

// WithContext returns a scope of a stored run whose git commands end when ctx does. All its placeholders read the same diff.
func (s Scope) WithContext(ctx context.Context) Scope {
	s.diffFile = sync.OnceValues(func() (string, error) { return saveChanges(ctx, s.Folder, s.State) })
	return s
}

type diskFiles struct{ folder store.Folder }

// hasNoOutput reports whether a visit launches nothing, or was cancelled before it started.
func hasNoOutput(v *machine.Visit) bool {
	return !v.Launched() || v.Outcome == machine.Cancelled && v.Calls == 1
}

func (d diskFiles) Output(v *machine.Visit, stream string) (string, error) {
	if hasNoOutput(v) {
		return "", nil
	}
	path := d.folder.VisitPath(v.Index, v.Node, stream)
	if info, err := os.Stat(path); err == nil && info.Size() > maxOutputBytes {
		return "", fmt.Errorf("the output is %d MiB, past the limit of 16 MiB for a prompt or command; pass {{nodes.%s.%s_path}} instead",
			info.Size()>>20, v.Node, stream)
	}
	data, err := os.ReadFile(path)
	return document.Text(data), err
}

func (d diskFiles) Document(file string) (string, error) {
	data, err := d.folder.Read(file)
	return document.Text(data), err
}
