package loop

import (
	"fmt"
	"slices"
	"strings"
)

// resultParts are the names in the result of one item of a subloop.
var resultParts = []string{"item", "run", "status", "outputs", "branch"}

// readsOwnItem reports whether a placeholder of a subloop reads the item, the index or the count of one of its own children.
func (n *Node) readsOwnItem(ref *Ref) bool {
	return n.Sub != nil && len(ref.Path) > 2 && ref.Path[0] == "nodes" && ref.Path[1] == n.ID &&
		slices.Contains(Each.Traits().Outputs, ref.Path[2]) && slices.Contains(n.Sub.childRefs(), ref)
}

// checkSubloopRead checks a placeholder that reads one of the outputs of a subloop.
func (c *compiler) checkSubloopRead(n *Node, read outputRead) {
	switch output := read.output.text; {
	case output == "json":
		c.checkSubloopJSON(n, read.path)
	case output == "exit_code":
	case !n.HasList():
		c.fail(codeUnknownPlaceholder, read.output.span, fmt.Sprintf("%s has no list, and so no %s", n.ID, output), "give it items or tasks")
	case output != "count" && !n.readsOwnItem(read.ref):
		c.reportForeignItem(n, read.ref)
	default:
		c.checkTaskPart(n, read)
	}
}

func (c *compiler) reportForeignItem(n *Node, ref *Ref) {
	c.fail(codeUnknownPlaceholder, ref.Span, fmt.Sprintf("only the with, agent and verify of %s can read its %s", n.ID, ref.Path[2]),
		fmt.Sprintf("read nodes.%s.json for the items and their results", n.ID))
}

// checkSharedItemReads refuses the item of a subloop in a text that the subloop shares with another node through an alias.
func (c *compiler) checkSharedItemReads() {
	for _, reader := range c.loop.Nodes {
		for _, ref := range reader.refs() {
			if len(ref.Path) < 3 || ref.Path[2] == "count" {
				continue
			}
			if n := c.loop.Node(ref.Path[1]); n != nil && n != reader && n.HasList() && n.readsOwnItem(ref) {
				c.reportForeignItem(n, ref)
			}
		}
	}
}

// checkTaskPart checks what follows the item of a task list.
func (c *compiler) checkTaskPart(n *Node, read outputRead) {
	if n.Tasks != nil && read.output.text == "item" {
		c.checkLastName(read.path, "a task has no", []string{"title", "id"}, "use title or id, or end it after item")
	}
}

// checkSubloopJSON checks a path into the outputs of a subloop's child or, with a list, into the results of its items.
func (c *compiler) checkSubloopJSON(n *Node, path []word) {
	if n.HasList() {
		if len(path) > 0 && strings.Trim(path[0].text, "0123456789") != "" {
			c.fail(codeUnknownPlaceholder, path[0].span, fmt.Sprintf("the JSON of %s is a list, and has no %s", n.ID, path[0].text),
				"name an item by its place from 0, as in json.0.status or json.0.outputs.NAME")
			return
		}
		if len(path) < 2 || path[1].text != "outputs" {
			c.checkLastName(path[min(len(path), 1):], "the result of an item has no", resultParts, "use "+joinWithOr(resultParts))
			return
		}
		path = path[2:]
	}
	if n.Sub.Loop == nil {
		return
	}
	var names []string
	for _, o := range n.Sub.Loop.Outputs {
		names = append(names, o.Name)
	}
	suggestion := "add it to the outputs of that loop"
	if names != nil {
		suggestion += ", or use " + joinWithOr(names)
	}
	c.checkLastName(path, fmt.Sprintf("the loop of %s has no output", n.ID), names, suggestion)
}

// checkLastName checks that a path is empty, or is one of the names and ends there. hasNo begins the message for another name.
func (c *compiler) checkLastName(path []word, hasNo string, names []string, suggestion string) {
	switch {
	case len(path) == 0:
	case !slices.Contains(names, path[0].text):
		c.reportUnknown(codeUnknownPlaceholder, path[0], fmt.Sprintf("%s %q", hasNo, path[0].text), names, suggestion)
	case len(path) > 1:
		c.fail(codeUnknownPlaceholder, path[1].span, fmt.Sprintf("%s is text, and has no %s", path[0].text, path[1].text), "end it after "+path[0].text)
	}
}
