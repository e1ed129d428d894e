package assist

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	node  = "node"
	agent = "agent"
	input = "input"
)

// symbol is a thing with a name, such as the node "test".
type symbol struct{ noun, name string }

// mention is a declaration or a use of a symbol.
type mention struct {
	symbol
	in         *source
	of         *testedLoop // in a test file, the loop that has the name
	start, end int
	declares   bool
	builtin    bool // it needs no declaration
	generated  bool // a template builds the name from params, so the source text is not the name
}

// sections maps each top-level field to the noun for what it declares.
func sections() map[string]string {
	return map[string]string{
		"nodes": node, "steps": node, "gates": node, "stops": node, "agents": agent,
		"sessions": "session", "artifacts": "artifact", "inputs": input, "templates": "template",
	}
}

var (
	// placeholderNamePattern finds the second name of a placeholder, which may hold a template's params.
	placeholderNamePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\{\{\{? *(nodes|artifacts|inputs)\.((?:[\pL\p{Nd}_-]|\{\{ ?[\pL\p{Nd}_-]+ ?\}\})+)(?:\.[\pL\p{Nd}_.{}-]*)?\?? *\}\}`)
	})
	paramPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\{\{ ?([\pL\p{Nd}_-]+) ?\}\}`)
	})
)

// index lists the mentions in the loop file itself.
func (d *Document) index() {
	instances, nouns := map[string][]*outline.Value{}, sections()
	for _, v := range d.root.Get("instances").Elements() {
		name := v.Get("template").String()
		instances[name] = append(instances[name], v.Get("vars"))
	}
	for i := range d.places {
		p := &d.places[i]
		for _, m := range d.gateMentionsAt(p) {
			m.in = &d.source
			d.names = append(d.names, m)
		}
		if p.field == nil || p.value.Kind != outline.Scalar || p.isKey && p.in.field.Form != loop.FormMap {
			continue
		}
		for _, m := range d.mentionsAt(p, nouns) {
			m.in = &d.source
			if !p.under("templates") || !paramPattern().MatchString(m.name) {
				d.names = append(d.names, m)
				continue
			}
			for _, vars := range instances[p.path[1]] {
				if len(d.names) < maxPlaces {
					d.names = append(d.names, m.inInstance(vars))
				}
			}
		}
	}
}

func (d *Document) mentionsAt(p *place, nouns map[string]string) []mention {
	v, f := p.value, p.field
	whole := func(noun string, declares bool) []mention {
		return []mention{{symbol: symbol{noun, v.Text}, start: v.Start, end: v.End, declares: declares, builtin: slices.Contains(f.Words, v.Text)}}
	}
	switch id, _, dotted := strings.Cut(v.Text, "."); {
	case f.Form == loop.FormList || f.Form == loop.FormMap || v.Text == "":
	case f.Refers != "":
		return whole(f.Refers, false)
	case p.under("inputs"):
		if !p.isKey && (p.is("inputs", "*") || p.is("inputs", "*", "name")) {
			return whole(input, true)
		}
	case p.isKey && len(p.path) == 2 && nouns[p.path[0]] != "":
		return whole(nouns[p.path[0]], true)
	case p.isKey && p.is("templates", "*", "nodes", "*"):
		return whole(node, true)
	case p.is("steps", "*", agent):
		return whole(agent, true)
	case d.namesEdge(p) && dotted && id != "*":
		return []mention{{symbol: symbol{node, id}, start: v.Start, end: v.Start + len(id)}}
	case f.Form == loop.FormTemplate:
		return placeholders(v.Text, v.Start)
	case p.isExpression():
		return d.expressionMentions(v)
	}
	return nil
}

// namesEdge reports whether the place holds NODE.EDGE.
func (d *Document) namesEdge(p *place) bool {
	return p.isKey && p.is("machine", "*") || !p.isKey && p.is("require", "after")
}

func placeholders(text string, from int) (found []mention) {
	for _, m := range placeholderNamePattern().FindAllStringSubmatchIndex(text, -1) {
		found = append(found, mention{symbol: symbol{sections()[text[m[2]:m[3]]], text[m[4]:m[5]]}, start: from + m[4], end: from + m[5]})
	}
	return found
}

// inInstance returns a template's mention with an instance's values filled in. If the name is a single param,
// the mention points at its value in the instance.
func (m mention) inInstance(vars *outline.Value) mention {
	if v := vars.Get(strings.Trim(m.name, "{ }")); v != nil {
		m.name, m.start, m.end = v.Text, v.Start, v.End
		return m
	}
	m.name = paramPattern().ReplaceAllStringFunc(m.name, func(text string) string { return vars.Get(strings.Trim(text, "{ }")).String() })
	m.generated, m.builtin = true, m.noun == "session"
	return m
}

// declared lists the names of one noun, each once.
func (d *Document) declared(noun string) (names []string) {
	seen := map[string]bool{}
	for _, m := range d.names {
		if m.declares && m.noun == noun && !seen[m.name] {
			names, seen[m.name] = append(names, m.name), true
		}
	}
	return names
}

// undeclared lists the uses of names that nothing declares.
func (d *Document) undeclared() (uses []mention) {
	known := map[symbol]bool{}
	for _, m := range d.names {
		known[m.symbol] = known[m.symbol] || m.declares || m.builtin
	}
	for _, m := range d.names {
		if !known[m.symbol] && isName(m.name) {
			uses = append(uses, m)
		}
	}
	return uses
}
