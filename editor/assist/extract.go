package assist

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Extraction is an offer to move a part of the loop to a place of its own.
type Extraction struct {
	Title    string
	Question string // asks for the name of the new place
	Name     string // a name that is free
	// Make returns the change for a name, or the reason why the loop would not do the same afterwards.
	Make func(name string) (Change, error)
}

// Extractions lists what can be extracted at a cursor, where from and to are equal, or from a selection.
func (d *Document) Extractions(from, to loop.Pos) (offers []Extraction) {
	if d.json {
		return nil
	}
	start, end := d.offset(from), d.offset(to)
	var ids []string
	for _, m := range touchedMembers(d.root.Get("nodes"), start, end) {
		// A selection within a node's fields is not one of nodes.
		if start < m.Key.End && m.Key.Start < end || ids != nil || end > m.End+1 {
			ids = append(ids, m.Key.Text)
		}
	}
	if start < end && ids != nil {
		what := strconv.Itoa(len(ids)) + " nodes"
		if len(ids) == 1 {
			what = ids[0]
		}
		template := freeName(ids[0]+"-group", "", func(name string) bool { return d.checkNewName(symbol{"template", name}) == nil })
		subloop := freeName(ids[0]+"-loop", "", func(name string) bool {
			return d.checkNewName(symbol{node, name}) == nil && d.isMissing(name+loopSuffix)
		})
		offers = append(offers,
			Extraction{"Extract " + what + " to a template", "The name of the template:", template,
				func(name string) (Change, error) { return d.extractTemplate(ids, name) }},
			Extraction{"Extract " + what + " to a subloop", "The name of the subloop node. Its loop is written to NAME" + loopSuffix + ".", subloop,
				func(name string) (Change, error) { return d.extractSubloop(ids, name) }})
	}
	if len(ids) <= 1 {
		offers = append(offers, d.promptExtractions(start)...)
	}
	return offers
}

// touchedMembers lists the entries of a map that a selection overlaps, or the one that a cursor is in.
func touchedMembers(v *outline.Value, start, end int) (members []outline.Member) {
	if v == nil {
		return nil
	}
	for _, m := range v.Members {
		overlaps := m.Start < end && start < m.End || start == end && m.Start <= start && start <= m.End
		if overlaps && m.Key != nil && m.Value != nil && v.Get(m.Key.Text) == m.Value {
			members = append(members, m)
		}
	}
	return members
}

// freeName returns base and suffix, with a number between them if that name is not free.
func freeName(base, suffix string, isFree func(name string) bool) string {
	const tries = 100 // A name can be bad for a reason that no number cures.
	name := base + suffix
	for n := 2; n < tries && !isFree(name); n++ {
		name = base + "-" + strconv.Itoa(n) + suffix
	}
	return name
}

// newFiles returns the file to create for a name. There is none if the file holds that text already, as it does after
// an extraction has been undone.
func (d *Document) newFiles(name, text string) ([]NewFile, error) {
	switch old, err := d.readFile(name); {
	case errors.Is(err, fs.ErrNotExist):
		return []NewFile{{d.resolve(name), text}}, nil
	case err != nil:
		return nil, err
	case old.text != text:
		return nil, fmt.Errorf("%s exists: choose another name", name)
	}
	return nil, nil
}

// compileWith compiles a loop file as it would be with the texts of a change, which are given by path.
func (d *Document) compileWith(path string, texts map[string]string) (*loop.Loop, []loop.Diagnostic) {
	all := map[string]string{}
	maps.Copy(all, d.open)
	all[d.path] = d.text
	maps.Copy(all, texts)
	return loop.Sketch(path, []byte(all[path]), loop.Options{Unsaved: all})
}

// compileForExtraction returns the loop and its warnings. With errors there is nothing to compare the result with.
func (d *Document) compileForExtraction() (*loop.Loop, []loop.Diagnostic, error) {
	l, found := d.compileWith(d.path, nil)
	if problem, ok := firstError(found); ok {
		return nil, nil, fmt.Errorf("correct line %d first: %s", problem.Span.Start.Line, problem.Message)
	}
	return l, found, nil
}

func firstError(found []loop.Diagnostic) (loop.Diagnostic, bool) {
	if i := slices.IndexFunc(found, func(p loop.Diagnostic) bool { return p.Severity == loop.Error }); i >= 0 {
		return found[i], true
	}
	return loop.Diagnostic{}, false
}

// linesOf returns the text of neighbouring entries of a map, with their comments and without their indentation. Each
// edit in that text is made.
func (g *graphEdit) linesOf(first, last splice.Path, edits []splice.Edit) string {
	start, _ := g.Lines(first)
	_, end := g.Lines(last)
	if g.Err != nil {
		return ""
	}
	slices.SortFunc(edits, func(a, b splice.Edit) int { return a.Start - b.Start })
	text, from := "", start
	for _, e := range edits {
		if from <= e.Start && e.End <= end {
			text, from = text+g.Text[from:e.Start]+e.Text, e.End
		}
	}
	text += g.Text[from:end]
	indent := text[:len(text)-len(strings.TrimLeft(text, " "))]
	return strings.ReplaceAll(strings.TrimPrefix(text, indent), "\n"+indent, "\n")
}

// indented returns lines one level deeper.
func indented(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = "  " + line
		}
	}
	return strings.Join(lines, "\n")
}

// templateText returns a template as text, in one spelling.
func templateText(t *loop.Template) string {
	if t == nil {
		return ""
	}
	var text strings.Builder
	for _, part := range t.Parts {
		if part.Ref == nil {
			text.WriteString(part.Text)
		} else {
			fmt.Fprintf(&text, "\x00%s %t %t\x00", part.Ref.Name(), part.Ref.Optional, part.Ref.Raw)
		}
	}
	return text.String()
}

func sameEdge(a, b loop.Edge) bool {
	return a.Kind == b.Kind && a.Label == b.Label && a.To == b.To && a.Ask == b.Ask
}

// checkSameNodes returns an error unless each node has the same text and the same edges in both loops.
func checkSameNodes(before, after *loop.Loop) error {
	for _, old := range before.Nodes {
		n := after.Node(old.ID)
		if n == nil || templateText(n.Text) != templateText(old.Text) || !slices.EqualFunc(n.Edges, old.Edges, sameEdge) {
			return fmt.Errorf("that would change what %s does: make the change in the text", old.ID)
		}
	}
	return nil
}
