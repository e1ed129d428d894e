package loop

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// This file finds valid YAML that most likely does not mean what its author meant.

// nestedItemPattern finds a line that looks like an item of a list.
var nestedItemPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\n\s*-`)
})

// unquoted returns a scalar as it is written, if it has no quotes and is not a block. Otherwise it returns "".
func (c *compiler) unquoted(v *tree.Value) string {
	if !v.Is(tree.Scalar) || v.Inner != v.Range || c.isJSON() {
		return ""
	}
	return c.src.Slice(v.Range)
}

// checkCutByComment warns about a text such as `Fix issue #12`, which YAML ends before the #. A comment that is
// meant as one has a space after its #.
func (c *compiler) checkCutByComment(v *tree.Value) {
	text, at := c.unquoted(v), c.span(v.Range)
	if text == "" {
		return
	}
	rest := c.src.LineRunes(at.End.Line)[at.End.Col-1:]
	if len(rest) < len(" #x") || rest[0] != ' ' || rest[1] != '#' || slices.Contains([]rune(" \t#"), rest[2]) {
		return
	}
	cut := strings.TrimRight(string(rest), " \t")
	at.End.Col += len([]rune(cut))
	c.warn(codeCommentInValue, at, "YAML reads the # as the start of a comment, so the text ends before it",
		"put the whole value in quotes; or, for a comment, put a space after the #").fix("Quote the value", at, tree.Quote(text+cut))
}

// checkListItem warns about two items that YAML joins into one, for want of a comma or through a deeper indent.
func (c *compiler) checkListItem(list, item *tree.Value) {
	text := c.unquoted(item)
	inBrackets := list.Start < list.End && c.src.Slice(tree.Range{Start: list.Start, End: list.Start + 1}) == "["
	if nestedItemPattern().MatchString(text) || inBrackets && strings.Contains(text, "\n") {
		c.warn(codeJoinedItems, c.span(item.Range), "YAML joins these lines into one item",
			"line up each - with the first, or put a comma between items in brackets; put one long item in quotes")
	}
}

// checkListText checks items that are given as a text.
func (c *compiler) checkListText(v *tree.Value, t *Template) {
	if t == nil {
		return
	}
	items, err := document.Items(v.Text)
	const asList = "write a list, as in [one, two]"
	switch text := c.unquoted(v); {
	case strings.Contains(text, "\n") && len(items) == 1:
		c.warn(codeJoinedItems, t.Span, "YAML joins these lines into one", asList+", or put | after items: to keep the lines")
	case t.Refs() != nil:
	case err != nil:
		// This is only a warning, because a run may never come to the list.
		c.warn(codeBadValue, t.Span, "a run would stop at these items: "+err.Error(), asList)
	case len(items) == 1 && items[0] == strings.TrimSpace(v.Text) && strings.Contains(v.Text, ","):
		c.warn(codeJoinedItems, t.Span, "this is one item: commas separate items only inside brackets", asList)
	}
}
