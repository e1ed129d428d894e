package rehearse

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// withTextNeeds sets, for each choice, which text it can be given and whether a person should be asked for that
// text at once.
func (f *frame) withTextNeeds(n *loop.Node, choices []Choice) []Choice {
	needs, parsed := f.readersOf(n)
	for i := range choices {
		c := &choices[i]
		c.Asks = c.Pattern != ""
		if c.Asks {
			continue
		}
		c.Needs, c.Reads = needs, strings.Join(parsed, ", ")
		if parsed != nil && c.Result.Exit == 0 {
			// After most outcomes of a route, no node reads the rest of the JSON.
			c.Asks = n.Route == "" || f.lacksValueAfter(c.Result)
		}
	}
	return choices
}

// lacksValueAfter reports whether, after that result, the run would miss a value that it needs for its next
// step.
func (f *frame) lacksValueAfter(r Result) bool {
	next, err := f.afterResult(r)
	if err == nil && next.condition != nil {
		err = next.condition.err
	} else if err == nil {
		_, err = (&Walk{frame: next}).Prompt()
	}
	return err != nil
}

// readersOf returns which text of a node's result the loop reads, or "", and the placeholders that parse it as
// JSON or as a list.
func (f *frame) readersOf(n *loop.Node) (read string, parsed []string) {
	rank, by := []string{"stderr", "stdout", "document"}, map[string][]string{}
	note := func(refs []*loop.Ref, asList bool) {
		for _, ref := range refs {
			text, isJSON := textOf(n, ref)
			if text == "" {
				continue
			}
			if name := "{{" + ref.Name() + "}}"; (isJSON || asList) && !slices.Contains(by[text], name) {
				by[text] = append(by[text], name)
			}
			if slices.Index(rank, text) > slices.Index(rank, read) {
				read = text
			}
		}
	}
	for _, reader := range f.loop.Nodes {
		for _, t := range append([]*loop.Template{reader.Text, reader.Show, reader.LabelText}, reader.Items...) {
			note(t.Refs(), reader.HasList())
		}
		note(slices.Concat(reader.Test.Refs(), reader.When.Refs()), false)
	}
	for _, o := range f.loop.Outputs {
		note(o.Text.Refs(), false)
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
