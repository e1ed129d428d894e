package drafting

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/draft"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// proposal is a draft laid over the texts that the user has now.
type proposal struct {
	draft   *draft.Draft
	changes []change // the loop's comes first
	drawing graph.Drawing
	merged  bool   // the user has edited a file of the draft since the agent got it
	blocked string // why the draft cannot be laid over those edits, if so
}

// change is what accepting does to one file.
type change struct {
	draft.File
	unopened *editor.Buffer // the file as it was read, if it exists and is not open
}

// propose lays a draft over the open texts, and over the disk for other files. It reads files, so it runs in the background.
func propose(d *draft.Draft, open map[string]string) proposal {
	p := proposal{draft: d}
	texts := maps.Clone(open)
	for _, f := range d.Files {
		c := change{File: f}
		if err := p.catchUp(&c, open); err != nil {
			p.blocked = err.Error()
		}
		p.changes, texts[f.Path] = append(p.changes, c), c.Text
	}
	path := d.Files[0].Path
	sketch, _ := loop.Sketch(path, []byte(texts[path]), loop.Options{Unsaved: texts})
	p.drawing = graph.Lay(sketch, nil)
	return p
}

// catchUp makes a change start from the file's current text.
func (p *proposal) catchUp(c *change, open map[string]string) (err error) {
	if !c.Exists {
		return nil
	}
	now, isOpen := open[c.Path]
	if !isOpen {
		c.unopened, err = editor.Open(c.Path)
		if err != nil {
			return fmt.Errorf("a file that the draft changes cannot be read: %w", err)
		}
		now = c.unopened.Text()
	}
	if now == c.Before {
		return nil
	}
	text, ok := merge(c.Before, now, c.Text)
	if !ok {
		return fmt.Errorf("you and the agent changed the same lines of %s; undo your change there, or draft again", filepath.Base(c.Path))
	}
	c.Before, c.Text, p.merged = now, text, true
	return nil
}

// merge makes the changes that two texts made to base. It reports false if they changed the same lines.
func merge(base, users, agents string) (string, bool) {
	// A line that the agent adds must not be joined to a last line that the user is still typing.
	base, users = withFinalNewline(base), withFinalNewline(users)
	mine, theirs := udiff.Lines(base, users), udiff.Lines(base, agents)
	// udiff.Merge accepts lines that were added within lines that the other side replaced, and would put them out of place.
	for _, a := range mine {
		for _, b := range theirs {
			if a != b && a.Start < b.End && b.Start < a.End {
				return "", false
			}
		}
	}
	edits, ok := udiff.Merge(mine, theirs)
	text, err := udiff.Apply(base, edits)
	return text, ok && err == nil
}

func withFinalNewline(text string) string {
	switch {
	case text == "", strings.HasSuffix(text, "\n"):
		return text
	case strings.Contains(text, "\r\n"):
		return text + "\r\n"
	}
	return text + "\n"
}

// isCurrent reports whether each file to change still has the text that the proposal starts from.
func (p proposal) isCurrent(open map[string]string) bool {
	for _, c := range p.changes {
		now, isOpen := open[c.Path]
		if c.Exists && (isOpen && now != c.Before || !isOpen && c.unopened == nil) {
			return false
		}
	}
	return true
}
