package rehearse

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// withTexts says of each result of a node which text it can be given, and whether to ask for it at once.
func (f *frame) withTexts(n *loop.Node, choices []Choice) []Choice {
	needs, parsed := f.readOf(n)
	for i := range choices {
		c := &choices[i]
		c.Asks = c.Pattern != ""
		if c.Asks {
			continue
		}
		c.Needs, c.Reads = needs, strings.Join(parsed, ", ")
		if parsed != nil && c.Result.Exit == 0 {
			// Most outcomes of a route lead to no reader of the rest of its JSON.
			c.Asks = n.Route == "" || f.stopsAfter(c.Result)
		}
	}
	return choices
}

// stopsAfter reports whether a result leaves the run without a value that it needs next.
func (f *frame) stopsAfter(r Result) bool {
	next, err := f.after(r)
	if err == nil {
		_, err = (&Walk{frame: next}).Prompt()
	}
	return err != nil
}

// readOf returns what the loop reads of a node's result, or "", and the placeholders that read it as JSON or as a list.
func (f *frame) readOf(n *loop.Node) (read string, parsed []string) {
	rank, by := []string{"stderr", "stdout", "document"}, map[string][]string{}
	for _, reader := range f.loop.Nodes {
		for _, t := range append([]*loop.Template{reader.Text, reader.Show}, reader.Items...) {
			for _, ref := range t.Refs() {
				text, isJSON := textOf(n, ref)
				if text == "" {
					continue
				}
				if name := "{{" + ref.Name() + "}}"; (isJSON || reader.Kind == loop.Each) && !slices.Contains(by[text], name) {
					by[text] = append(by[text], name)
				}
				if slices.Index(rank, text) > slices.Index(rank, read) {
					read = text
				}
			}
		}
	}
	return read, by[read]
}

// textOf returns the text of a node's result that a placeholder reads, or "".
func textOf(n *loop.Node, ref *loop.Ref) (text string, isJSON bool) {
	switch path := ref.Path; {
	case ref.Name() == "artifacts."+n.Writes:
		return "document", false
	case len(path) < 3 || path[0] != "nodes" || path[1] != n.ID:
	case path[2] == "json":
		return "stdout", true
	case path[2] == "stdout" || path[2] == "stderr":
		return path[2], false
	}
	return "", false
}
