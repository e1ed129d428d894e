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

// renaming is the edits of a rename, with the files among them that are not open yet.
type renaming struct {
	edits  map[string][]loop.Edit
	closed []*editor.Buffer
}

func (h *Helper) rename() {
	ask(h, func(d *assist.Document, at loop.Pos) (string, error) {
		noun, name, err := d.Name(at)
		return fmt.Sprintf("The new name of the %s %s:", noun, name), err
	}, orSay(h, func(question string) {
		var box *dialog.Box
		box = dialog.Prompt("Rename", question, "", func(name string) { h.renameTo(name, box.Done) })
		h.shell.Open(box)
	}))
}

func (h *Helper) renameTo(name string, done func(error)) {
	open := h.files.Panes()
	ask(h, func(d *assist.Document, at loop.Pos) (r renaming, err error) {
		r.edits, err = d.Rename(at, name)
		for path := range r.edits {
			if err == nil && open[path] == nil {
				var buffer *editor.Buffer
				buffer, err = editor.Open(path)
				r.closed = append(r.closed, buffer)
			}
		}
		return r, err
	}, func(r renaming, err error) {
		if err != nil {
			done(err)
			return
		}
		for _, buffer := range r.closed {
			open[buffer.Path()] = h.files.Include(buffer)
		}
		places := 0
		for path, edits := range r.edits {
			err = errors.Join(err, edit(open[path], edits, loop.Pos{}))
			places += len(edits)
		}
		done(err)
		if err == nil {
			h.shell.Say(themes.OK, fmt.Sprintf("Renamed in %s of %s, not saved yet", widget.Count(places, "place"), widget.Count(len(r.edits), "file")))
		}
	})
}
