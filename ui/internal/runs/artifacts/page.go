package artifacts

import (
	"errors"
	"io/fs"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// page is what the tab shows of one document.
type page struct {
	document engine.Document
	changes  []dialog.FrozenChange
	text     string
	err      error
	verdict  *engine.Verdict
}

func (p page) rows(width int) (rows []widget.Row) {
	switch {
	case errors.Is(p.err, fs.ErrNotExist):
		rows = widget.Wrapped(themes.Dim, "There is no such file.", width)
	case p.err != nil:
		rows = widget.Wrapped(themes.Error, p.err.Error(), width)
	case p.document.Artifact != "":
		rows = widget.Verdict(p.verdict, width)
	}
	for _, c := range p.changes {
		rows = append(rows, c.Rows(width)...)
	}
	if p.err != nil {
		return rows
	}
	return append(append(rows, widget.Section(p.document.File, width)), markdown.RenderFile(p.document.File, p.text, width)...)
}
