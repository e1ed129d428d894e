package loop

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// maxNameLength is short enough that a name still fits in the file name of a log.
const maxNameLength = 200

// namespace is a kind of thing that a loop declares by name.
type namespace int

const (
	noNames namespace = iota
	nodeNames
	agentNames
	sessionNames
	artifactNames
	inputNames
	templateNames
	namespaces
)

// declaredNames holds the names of one namespace.
type declaredNames struct {
	noun, code string
	under      string // the field that declares them
	list       []string
	has        map[string]bool
}

func nameRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }

func validName(name string) bool {
	return name != "" && len(name) <= maxNameLength && strings.TrimFunc(name, nameRune) == ""
}

// declare collects every name before any use of one is checked.
func (c *compiler) declare(root, nodes *tree.Value) {
	add := func(space namespace, noun, code string, names []string) {
		d := declaredNames{noun: noun, under: noun + "s", code: code, has: make(map[string]bool, len(names))}
		for _, name := range names {
			if !d.has[name] {
				d.list, d.has[name] = append(d.list, name), true
			}
		}
		c.names[space] = d
	}
	add(nodeNames, "node", codeUnknownNode, keys(nodes))
	add(agentNames, "agent", codeUnknownAgent, append(keys(root.Get("agents")), builtinAgents()...))
	add(sessionNames, "session", codeUnknownSession, append(keys(root.Get("sessions")), c.instanceSessionNames...))
	add(templateNames, "template", codeUnknownTemplate, keys(root.Get("templates")))
	add(artifactNames, "artifact", codeUnknownArtifact, keys(root.Get("artifacts")))
	add(inputNames, "input", codeUnknownInput, declaredInputs(root.Get("inputs")))
}

// withIDs leaves out a node whose id is empty, which validation reports. Wherever a node is named, the empty id
// stands for none.
func withIDs(nodes []tree.Pair) []tree.Pair {
	return slices.DeleteFunc(slices.Clone(nodes), func(p tree.Pair) bool { return p.Key.Text == "" })
}

func keys(v *tree.Value) []string {
	var names []string
	for _, p := range v.Entries() {
		names = append(names, p.Key.Text)
	}
	return names
}

// checkDeclared reports whether the word is a declared name, and adds an error if it is not.
func (c *compiler) checkDeclared(space namespace, w word) bool {
	if !c.names[space].has[w.text] {
		c.reportUndeclared(space, w)
		return false
	}
	return true
}

func (c *compiler) reportUndeclared(space namespace, w word) {
	d := c.names[space]
	if space == nodeNames && w.text == park {
		c.fail(codeBadTarget, w.span, fmt.Sprintf("this must be a %s, and cannot be park", d.noun),
			fmt.Sprintf("name a %s; a stop with human moves rests until a person moves the run on", d.noun))
		return
	}
	suggestion := "declare it under " + d.under
	if d.list != nil {
		suggestion += ", or use " + joinWithOr(d.list)
	}
	c.reportUnknown(d.code, w, fmt.Sprintf("there is no %s %q", d.noun, w.text), d.list, suggestion)
}
