package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// repair is one way to follow a diagnostic's advice. Its edit is made only if it is going to be offered.
type repair struct {
	title string
	edit  func(g *graphEdit)
	// unfinished stands in for edit if the person has to type a value afterwards, so that the result cannot be checked.
	unfinished *Change
	// nodes are the nodes on whose lines it is offered, in place of the diagnostic's line.
	nodes []loop.Span
}

// try makes the repair, and reports whether it cures the finding.
func (f finding) try(r repair, problems []loop.Diagnostic) (Change, bool) {
	if r.unfinished != nil {
		return *r.unfinished, true
	}
	g := f.doc.editGraph()
	r.edit(g)
	c, err := g.finish(r.title, "")
	c.Detail = f.Message
	return c, err == nil && f.isCuredIn(g.Text, problems)
}

func one(title string, edit func(g *graphEdit)) []repair { return []repair{{title: title, edit: edit}} }

func setting(title string, path splice.Path, v splice.Value) []repair {
	return one(title, func(g *graphEdit) { g.set(path, v) })
}

func appending(title string, list splice.Path, item string) []repair {
	return one(title, func(g *graphEdit) { g.Append(list, splice.Text(item), placeKey) })
}

func removing(title string, path splice.Path) []repair {
	return one(title, func(g *graphEdit) { g.removeAndPrune(path) })
}

// rewriting replaces ranges of the text as they are, for a text that cannot be read as YAML or JSON yet.
func rewriting(title string, edits ...splice.Edit) []repair {
	return one(title, func(g *graphEdit) { g.Rewrite(edits) })
}

// removal removes the entry or the item that the finding points at.
func removal(f finding, _ []string) []repair { return removing("Remove "+f.name(), f.path) }

// removeAndPrune removes a value, and the lists and maps that held nothing else. An entry of a section, such as a node or
// an agent, stays even if it is empty, since others may name it.
func (g *graphEdit) removeAndPrune(path splice.Path) {
	prunable := strings.Fields("on stdout_matches stderr_matches freezes fallback with vars tools sessions artifacts templates required optional")
	for len(path) > 1 {
		parent := path.Parent()
		in := g.Get(parent)
		isEntry := len(parent) == 2 && parent[0] != "inputs"
		if in == nil || len(in.Members) != 1 || in.Aliased || isEntry || !slices.Contains(prunable, parent[len(parent)-1]) {
			break
		}
		path = parent
	}
	g.Remove(path)
}

// blank adds a key to the map at a path, and leaves the cursor where its value goes.
func (f finding) blank(title string, in splice.Path, keys ...string) []repair {
	d := f.doc
	v := splice.New(d.text, d.root, d.json).Get(in)
	if v == nil || len(v.Members) == 0 && !v.Flow {
		return nil
	}
	last := len(keys) - 1
	c := d.addEntry(title, nil, v, keys[:last], draft{key: keys[last], text: d.quote(caret)})
	c.Detail = f.Message
	return []repair{{title: title, unfinished: &c}}
}

// replacing puts text in place of what the finding points at, which is a key, a scalar or a part of one.
func (f finding) replacing(title, text string) []repair {
	return f.replacingRange(title, f.start, f.end, text)
}

// replacingRange is like replacing, but for any range of the finding's key or scalar. If the new text would mean something
// else there, as a quote can, it writes the whole scalar again.
func (f finding) replacingRange(title string, start, end int, text string) []repair {
	if f.Value == nil {
		return nil
	}
	return one(title, func(g *graphEdit) {
		edits := []splice.Edit{{Start: start, End: end, Text: text}}
		if f.onKey() {
			g.Rewrite(edits)
			return
		}
		want, written := text, f.doc.text[start:end]
		if start >= f.Value.Start && end <= f.Value.End {
			parts := strings.Split(f.value(), written)
			n := strings.Count(f.doc.text[f.Value.Start:start], written) + 1
			if written == "" || n >= len(parts) {
				g.Fail("the text is written with escapes")
				return
			}
			want = strings.Join(parts[:n], written) + text + strings.Join(parts[n:], written)
		}
		if isName(text) && start >= f.Value.Start || f.Value.Header != "" {
			g.Rewrite(edits)
		} else {
			g.set(f.path, splice.Text(want))
		}
	})
}

// choices reads a list such as "a, b or c". It returns nothing if that is not a short list of single words.
func choices(list string) []string {
	const most = 10
	words := strings.Split(strings.ReplaceAll(list, " or ", ", "), ", ")
	if len(words) > most || slices.ContainsFunc(words, func(w string) bool { return !isName(strings.ReplaceAll(w, ".", "")) || w == "NAME" || w == "ID" }) {
		return nil
	}
	return words
}
