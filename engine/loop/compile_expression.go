package loop

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/condition"
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// expression compiles a condition. It is nil for a value that is missing or not a scalar.
func (c *compiler) expression(v *tree.Value) *Expression {
	if !v.Is(tree.Scalar) {
		return nil
	}
	parsed, problem := condition.Parse(v.Text, placeholderRoots())
	e := &Expression{Text: v.Text, Span: c.span(v.Range), compiled: parsed}
	places, before := c.src.Places(v), len(c.found)
	locate := func(r condition.Range) word {
		text := parsed.Slice(r)
		if r.Start == r.End || r.End > len(places) { // A template's param has been filled in before it.
			return c.wordIn(text, v.Inner, v.Range)
		}
		at := tree.Range{Start: places[r.Start].Start, End: places[r.End-1].End}
		return word{text, c.span(at), c.src.Slice(at) == text}
	}
	var types []condition.Type
	for _, name := range parsed.Names {
		ref := c.nameInExpression(name, locate)
		e.refs, types = append(e.refs, ref), append(types, ref.valueType())
	}
	if problem == nil && len(c.found) == before {
		problem = parsed.Compile(types)
	}
	if problem != nil && strings.TrimSpace(v.Text) != "" { // The field table has refused an empty one.
		c.reportExpressionProblem(problem, locate(problem.Range))
	}
	return e
}

// placeholderRoots lists the words with which a placeholder can begin.
func placeholderRoots() []string {
	roots := []string{"nodes"} // It comes first to win a tie with note as the guess for node.
	for _, form := range placeholderForms(inText) {
		if root, _, _ := strings.Cut(form, "."); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

// nameInExpression checks a name as the placeholder that it stands for, and returns that.
func (c *compiler) nameInExpression(name condition.Name, locate func(condition.Range) word) *Ref {
	ref := &Ref{Optional: name.Optional, Span: locate(name.Range).span}
	var words []word
	for i, w := range name.Words {
		words = append(words, locate(w.Range))
		if i == 2 && ref.Path[0] == "nodes" && (w.Text == thisItem || w.Text == anyItem) {
			ref.itemWord, ref.ThisItem = w.Text, w.Text == thisItem
		} else {
			ref.Path = append(ref.Path, w.Text)
		}
	}
	before := len(c.found)
	c.checkRef(ref, inText, words)
	for _, d := range c.found[before:] {
		d.Message = strings.Replace(d.Message, "placeholder {{"+ref.Name()+"}}", "name "+ref.Name(), 1)
	}
	return ref
}

func (c *compiler) reportExpressionProblem(p *condition.Problem, at word) {
	switch {
	case p.Unknown && c.names[nodeNames].has[at.text]:
		p.Cure = "write nodes." + at.text + " for the node, or put text in quotes"
	case p.Unknown && c.names[inputNames].has[at.text]:
		p.Cure = "write inputs." + at.text + " for the input, or put text in quotes"
	case p.Unknown:
		c.reportUnknown(codeBadExpression, at, p.Message, placeholderRoots(), p.Cure)
		return
	}
	if d := c.fail(codeBadExpression, at.span, p.Message, p.Cure); p.Replacement != "" && at.exact {
		d.fix("Change to "+p.Replacement, at.span, p.Replacement)
	}
}
