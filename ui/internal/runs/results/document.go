package results

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
)

// document is the body of a page that shows Markdown.
type document struct {
	*markdown.View
	text    string
	query   string
	outcome output.Outcome
}

func newDocument(text string) *document {
	return &document{View: markdown.NewView("", text, nil), text: text}
}

func (d *document) Key(event *tcell.EventKey) { d.View.Key(event) }

func (d *document) dropRange() bool { return d.DropRange() }

func (d *document) textToCopy() string {
	place := d.Selection()
	if !d.DropRange() || place == (reader.Place{}) {
		return d.text
	}
	lines := strings.SplitAfter(d.text, "\n")
	return strings.Join(lines[min(place.Line-1, len(lines)):min(place.EndLine, len(lines))], "")
}

// Find goes to the first match of a text.
func (d *document) Find(text string) {
	d.query, d.outcome = text, output.Idle
	if text == "" {
		d.View.Find("", false)
		return
	}
	d.outcome = d.findFromEdge(false, output.Found)
}

// NextMatch goes to the next match or the previous one, and round the ends.
func (d *document) NextMatch(backward bool) {
	switch {
	case d.query == "":
	case d.View.Find(d.query, backward):
		d.outcome = output.Found
	default:
		d.outcome = d.findFromEdge(backward, output.Wrapped)
	}
}

// findFromEdge goes to the first match or the last one, and returns found if there is one.
func (d *document) findFromEdge(backward bool, found output.Outcome) output.Outcome {
	// The view skips the cursor's own row, so a match on that row is reached by a step away and a step back.
	matched := d.View.Find(d.query, backward)
	for d.View.Find(d.query, !backward) {
		matched = true
	}
	if matched || strings.Contains(strings.ToLower(d.text), strings.ToLower(d.query)) {
		return found
	}
	return output.NotFound
}

// Outcome says how the last search ended.
func (d *document) Outcome() output.Outcome { return d.outcome }
