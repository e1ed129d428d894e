package langhelp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/newfiles"
)

// versions identifies the texts of all open files, and the one that is shown.
type versions struct {
	active *code.Pane
	byPane map[*code.Pane]int
}

func (h *Helper) versions() versions {
	v := versions{h.state().pane, map[*code.Pane]int{}}
	for _, pane := range h.files.Panes() {
		v.byPane[pane] = pane.Buffer().Version()
	}
	return v
}

// changedSince reports whether another file is shown, or any text has changed.
func (h *Helper) changedSince(then versions) bool {
	for _, pane := range h.files.Panes() {
		if pane.Buffer().Version() != then.byPane[pane] {
			return true
		}
	}
	return h.state().pane != then.active
}

// makeChange applies a change that was computed on the texts as they are now. It may create files and edit others than
// the active one. It calls done with the result.
func (h *Helper) makeChange(c assist.Change, done func(error)) {
	now, before, open := h.state(), h.versions(), h.files.Panes()
	others, own := map[string][]loop.Edit{}, c
	own.Edits = nil
	for _, e := range c.Edits {
		if e.Span.File == now.path || e.Span.File == "" {
			own.Edits = append(own.Edits, e)
		} else {
			others[e.Span.File] = append(others[e.Span.File], e)
		}
	}
	if len(others) == 0 && len(c.Files) == 0 {
		h.apply(c)
		done(nil)
		return
	}
	h.pump.Go(func(context.Context) {
		unopened, err := prepareFiles(c.Files, others, open)
		h.pump.Post(func() {
			if err == nil && h.changedSince(before) {
				err = errTextChanged
			}
			if err != nil {
				done(err)
				return
			}
			for _, buffer := range unopened {
				open[buffer.Path()] = h.files.OpenHidden(buffer)
			}
			for path, edits := range others {
				err = errors.Join(err, applyEdits(open[path], edits, loop.Pos{}))
			}
			done(err)
			switch {
			case own.Edits != nil:
				h.apply(own)
			case c.Files != nil:
				h.jump(loop.Span{File: c.Files[0].Path})
				h.window.Say(themes.OK, fmt.Sprintf("Created %s. Ctrl-T goes back", filepath.Base(c.Files[0].Path)))
			default:
				h.jump(c.Edits[0].Span)
			}
		})
	})
}

// prepareFiles reads the files to edit that are not open, and creates the new ones.
func prepareFiles(files []assist.NewFile, edits map[string][]loop.Edit, open map[string]*code.Pane) (unopened []*editor.Buffer, err error) {
	for path := range edits {
		if open[path] != nil {
			continue
		}
		buffer, err := editor.Open(path)
		if err != nil {
			return nil, err
		}
		unopened = append(unopened, buffer)
	}
	texts := map[string]string{}
	for _, f := range files {
		texts[f.Path] = f.Text
	}
	return unopened, newfiles.Create(texts)
}

func (h *Helper) sayIfFailed(err error) {
	if err != nil {
		h.window.Say(themes.Error, err.Error())
	}
}
