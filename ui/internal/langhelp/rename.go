package langhelp

import (
	"errors"
	"fmt"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// renameResult holds the edits of a rename, and buffers for the affected files that are not open yet.
type renameResult struct {
	edits    map[string][]loop.Edit
	unopened []*editor.Buffer
	made     Rename
}

// Rename describes a rename that has been made.
type Rename struct {
	Old, New string
	NodeOf   string                  // for a node, the path of its loop file
	Before   map[string]BeforeRename // by path, for each file that was changed
}

// BeforeRename is the state of a file just before a rename.
type BeforeRename struct {
	Step  int // its last undo step
	Dirty bool
}

func (h *Helper) rename() {
	queryAsync(h, func(d *assist.Document, at loop.Pos) (string, error) {
		noun, name, err := d.Name(at)
		return fmt.Sprintf("The new name of the %s %s:", noun, name), err
	}, warnOnError(h, func(question string) {
		var box *dialog.Box
		box = dialog.Prompt("Rename", question, "", func(name string) { h.RenameAtCursor("", name, box.Done) })
		h.window.OpenDialog(box)
	}))
}

// RenameAtCursor gives the name at the cursor a new one, in every file that uses it. Unless old is empty, it refuses
// if the cursor is on any other name.
func (h *Helper) RenameAtCursor(old, name string, done func(error)) {
	open := h.files.Panes()
	queryAsync(h, func(d *assist.Document, at loop.Pos) (r renameResult, err error) {
		noun, found, nameErr := d.Name(at)
		if old != "" && nameErr == nil && found != old {
			return r, fmt.Errorf("the text has %s where %s was drawn: rename it in the text", found, old)
		}
		r.made = Rename{Old: found, New: name, Before: map[string]BeforeRename{}}
		if noun == "node" {
			declared, _ := d.Definition(at) // A node that is not declared has no breakpoint.
			r.made.NodeOf = declared.File
		}
		r.edits, err = d.Rename(at, name)
		for path := range r.edits {
			if err == nil && open[path] == nil {
				var buffer *editor.Buffer
				buffer, err = editor.Open(path)
				r.unopened = append(r.unopened, buffer)
			}
		}
		return r, err
	}, func(r renameResult, err error) {
		if err != nil {
			done(err)
			return
		}
		for _, buffer := range r.unopened {
			open[buffer.Path()] = h.files.OpenHidden(buffer)
		}
		places := 0
		for path, edits := range r.edits {
			step, _ := open[path].Buffer().Steps()
			r.made.Before[path] = BeforeRename{step, open[path].Buffer().Dirty()}
			err = errors.Join(err, applyEdits(open[path], edits, loop.Pos{}))
			places += len(edits)
		}
		done(err)
		if err == nil {
			h.files.Renamed(r.made)
			h.window.Say(themes.OK, fmt.Sprintf("Renamed in %s of %s, not saved yet", widget.Count(places, "place"), widget.Count(len(r.edits), "file")))
		}
	})
}
