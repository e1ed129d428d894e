package assist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// promptExtractions offers to extract the prompt of the node at an offset, if the node has one of its own.
func (d *Document) promptExtractions(at int) (offers []Extraction) {
	nodes, path := d.root.Get("nodes"), splice.Path{"nodes"}
	for _, template := range touchedMembers(d.root.Get("templates"), at, at) {
		nodes, path = template.Value.Get("nodes"), splice.Path{"templates", template.Key.Text, "nodes"}
	}
	for _, n := range touchedMembers(nodes, at, at) {
		for _, m := range touchedMembers(n.Value, n.Start, n.End) {
			if m.Key.Text != "prompt" || m.Value.IsNull() {
				continue
			}
			base := cmp.Or(strings.Trim(paramPattern().ReplaceAllString(n.Key.Text, ""), "-_"), "prompt")
			offers = append(offers, Extraction{
				"Extract the prompt of " + n.Key.Text + " to a file", "The prompt's file, from the loop's folder:", freeName("prompts/"+base, ".md", d.isMissing),
				func(name string) (Change, error) { return d.extractPrompt(path.To(n.Key.Text, "prompt"), m.Key, name) },
			})
		}
	}
	return offers
}

// extractPrompt moves the prompt at a path, whose key is given, to a file.
func (d *Document) extractPrompt(path splice.Path, key *outline.Value, name string) (Change, error) {
	g := d.editGraph()
	prompt := g.String(path)
	if path[0] == "templates" {
		for _, param := range g.Get(path[:2].To("params")).Elements() {
			if strings.Contains(prompt, "{{"+param.Text+"}}") || strings.Contains(prompt, "{{ "+param.Text+" }}") {
				return Change{}, fmt.Errorf("the prompt holds the param %s, which is not filled in in a file", param.Text)
			}
		}
	}
	files, err := d.newFiles(name, prompt)
	if err != nil {
		return Change{}, err
	}
	if g.Get(path).Header != "" {
		g.set(path, splice.Verbatim("null")) // The name would otherwise keep the style of a block.
	}
	g.set(path, splice.Text(name))
	c, err := g.finish("Extract the prompt to "+name, "")
	if err != nil {
		return Change{}, err
	}
	// The key is changed in its place, which keeps the comment on its line.
	c.Edits = slices.Insert(c.Edits, 0, loop.Edit{Span: d.span(key.Start, key.End), Text: "prompt_file"})
	c.Files, c.Detail = files, "The prompt is in "+name
	before, _ := d.compileWith(d.path, nil)
	after, _ := d.compileWith(d.path, map[string]string{d.path: d.applyEdits(c.Edits), d.resolve(name): prompt})
	if before == nil || after == nil {
		return Change{}, errors.New("correct the syntax of the loop first")
	}
	return c, checkSameNodes(before, after)
}
