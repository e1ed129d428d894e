package assist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
)

// wholePlaceholderPattern finds a placeholder's dotted name, and its question mark.
var wholePlaceholderPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{\{? *([\pL\p{Nd}_.-]+)(\??) *\}\}`)
})

// crossings collects the values that pass between a loop and the child that is extracted from it.
type crossings struct {
	*region
	subloop string
	inputs  []splice.Value // each has its name as the key, and the parent's placeholder as the text
	outputs []splice.Value // likewise, with the child's placeholder
	err     error
}

// edits returns the edits that make the placeholders of a text, which is on one side, read across the border.
func (c *crossings) edits(text string, inside bool) (edits []splice.Edit) {
	for _, m := range wholePlaceholderPattern().FindAllStringSubmatchIndex(text, -1) {
		old := text[m[2]:m[3]]
		if name := c.rename(old, text[m[4]:m[5]], inside); name != old {
			edits = append(edits, splice.Edit{Start: m[2], End: m[3], Text: name})
		}
	}
	return edits
}

// rename returns the name by which a reader gets a value after the extraction.
func (c *crossings) rename(name, mark string, inside bool) string {
	path := strings.Split(name, ".")
	own, itemWord := name, ""
	if len(path) > 3 && path[0] == "nodes" && c.has(path[1]) && (path[2] == "this_item" || path[2] == "any_item") && !c.has(c.loop.Node(path[1]).List) {
		// The list stays in the parent, and a child lives for one of its items.
		itemWord = path[2] + "."
		own = strings.Join(slices.Delete(slices.Clone(path), 2, 3), ".")
	}
	switch {
	case itemWord == "any_item.":
		c.err = fmt.Errorf("{{%s}} reads the output of an earlier item, which a new child would not have", name)
	case inside && path[0] == "changes":
		c.err = fmt.Errorf("{{%s}} would hold only the changes of the child: leave its node out", name)
	case inside && path[0] == "visit" && c.returnsUncounted(""):
		c.err = fmt.Errorf("{{visit}} would count from 1 each time that the run comes back to %s", c.entry.ID)
	case inside && path[0] == "inputs" && len(path) == 2:
		return "inputs." + passValue(&c.inputs, path, "{{"+name+"}}")
	case inside && c.crosses(path, true):
		return "inputs." + passValue(&c.inputs, path, "{{"+name+mark+"}}")
	case inside:
		return own
	case c.crosses(path, false):
		return "nodes." + c.subloop + "." + itemWord + "json." + passValue(&c.outputs, path, "{{"+own+mark+"}}")
	}
	return name
}

// passValue returns the name of the input or output that holds a placeholder, and adds one if there is none.
func passValue(values *[]splice.Value, path []string, placeholder string) string {
	if i := slices.IndexFunc(*values, func(v splice.Value) bool { return v.Text == placeholder }); i >= 0 {
		return (*values)[i].Key
	}
	words := slices.DeleteFunc(slices.Clone(path[min(1, len(path)-1):]), func(word string) bool {
		return len(path) > 3 && slices.Contains([]string{"json", "this_item", "any_item"}, word)
	})
	name := freeName(strings.Join(words, "-"), "", func(name string) bool {
		return !slices.ContainsFunc(*values, func(v splice.Value) bool { return v.Key == name })
	})
	*values = append(*values, splice.Text(placeholder).Named(name))
	return name
}
