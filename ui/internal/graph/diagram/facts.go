package diagram

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

// maxQuoted is how many bytes of a prompt or a command are looked at. No box has room for more.
const maxQuoted = 400

const factSeparator = " · "

// facts is what the drawing says about a node besides its name.
type facts struct {
	who   string // the agent, or how the node works
	what  string // the prompt, command, question or test
	notes string // its document and its cap
	// decides is true if what is a question or a condition, which matters more than the other facts.
	decides bool
}

func (p *Plan) factsOf(n *Node) facts {
	m := n.Members[0]
	var who, notes []string
	what := quote(m.Text)
	switch {
	case n.Ghost:
		return facts{who: "not defined"}
	case n.Folded():
		return foldFacts(n)
	case m.Kind == loop.Prompt:
		who = p.agentFacts(m)
		if a := p.loop.Agents[m.Agent]; a != nil && a.External && what == "" {
			what = "works outside Loopdesk"
		}
	case m.Kind == loop.Command && what != "":
		what = "$ " + what
	case m.Kind == loop.Gate:
		what = cmp.Or(quote(m.LabelText), oneLine(m.Label))
		if what == "" || what == m.ID {
			what = "a person decides"
		}
		notes = gateNotes(m)
	case m.Kind == loop.If && m.Test != nil:
		what = "if " + condition(m.Test)
	case m.Kind == loop.Commit:
		what = strings.TrimSuffix("commit: "+what, ": ")
	case m.Kind == loop.Revert:
		what = strings.TrimSuffix("revert to "+m.RevertTo, " to ")
	case m.Kind == loop.Each:
		what = forEach(m)
	case m.Kind == loop.Parallel:
		what, notes = "at the same time", groupNotes(m)
	case m.Kind == loop.Subloop:
		who, what, notes = []string{childLoop(m.Sub)}, forEach(m), append(mergeFacts(m.Sub), groupNotes(m)...)
	case m.Failed:
		who = []string{"ends as failed"}
	case m.Incomplete:
		who = []string{"ends incomplete"}
	case m.Kind.Traits().Glyph == "":
		who = []string{"no type"}
	}
	if m.When != nil {
		what = "when " + condition(m.When)
	}
	return facts{join(who), what, join(append(notes, p.commonNotes(m)...)), m.Kind == loop.Gate || m.Test != nil || m.When != nil}
}

func foldFacts(n *Node) facts {
	var ids []string
	for _, m := range n.Members {
		ids = append(ids, m.ID)
	}
	return facts{who: n.Members[0].Instance.Template, what: strings.Join(ids, ", ")}
}

func (p *Plan) agentFacts(m *loop.Node) []string {
	model := m.Model
	if a := p.loop.Agents[m.Agent]; a != nil {
		model = cmp.Or(model, a.Model)
	}
	who := []string{m.Agent, model, m.Session}
	if m.Permissions == "read" {
		who = append(who, "read-only")
	}
	return who
}

func gateNotes(m *loop.Node) []string {
	var notes []string
	for _, input := range m.Ask {
		notes = append(notes, "asks "+input.Name)
	}
	if len(m.Freezes) > 0 {
		notes = append(notes, "freezes "+strings.Join(m.Freezes, ", "))
	}
	return notes
}

func groupNotes(m *loop.Node) []string {
	var notes []string
	if m.Max > 1 || m.Max == 1 && m.Kind == loop.Parallel {
		notes = append(notes, fmt.Sprintf("%d at a time", m.Max))
	}
	if m.Enough > 0 {
		notes = append(notes, fmt.Sprintf("%d must pass", m.Enough))
	}
	return notes
}

func (p *Plan) commonNotes(m *loop.Node) []string {
	var notes []string
	if m.Writes != "" {
		file := m.Writes
		if a := p.loop.Artifact(m.Writes); a != nil {
			file = cmp.Or(a.File, file)
		}
		notes = append(notes, "writes "+file)
	}
	if m.MaxVisits > 0 && writtenIn(m, m.CapSpan) {
		limit := fmt.Sprintf("≤%d×", m.MaxVisits)
		if endsAtCap(m) {
			limit += ", then the run ends"
		}
		notes = append(notes, limit)
	}
	if m.Terminal {
		notes = append(notes, "ends the run")
	}
	return notes
}

func childLoop(sub *loop.Sub) string {
	if sub == nil || sub.Loop == nil {
		return ""
	}
	return filepath.Base(sub.Loop.Path)
}

func mergeFacts(sub *loop.Sub) []string {
	switch {
	case sub == nil:
		return nil
	case sub.Merge != nil && sub.Merge.Pick:
		return []string{"pick one"}
	case sub.Merge != nil:
		return []string{"merge"}
	case sub.Worktree:
		return []string{"worktrees"}
	}
	return nil
}

// forEach names the list that an each or a subloop works through. It is empty if there is none.
func forEach(m *loop.Node) string {
	var items []string
	for _, item := range m.Items[:min(len(m.Items), maxQuoted)] {
		items = append(items, quote(item))
	}
	if list := cmp.Or(quote(m.Tasks), strings.Join(items, ", "), quote(m.Text)); list != "" {
		return "for each of " + list
	}
	return ""
}

// quote returns the first words of a text on one line, with its placeholders shortened.
func quote(t *loop.Template) string {
	if t == nil {
		return ""
	}
	var text strings.Builder
	for _, part := range t.Parts {
		if text.Len() >= maxQuoted {
			break
		}
		if part.Ref == nil {
			text.WriteString(part.Text[:min(len(part.Text), maxQuoted)])
			continue
		}
		name := strings.TrimPrefix(strings.Join(part.Ref.Path, "."), "nodes.")
		text.WriteString("{" + strings.TrimPrefix(name, "inputs.") + "}")
	}
	return oneLine(strings.ToValidUTF8(text.String(), ""))
}

// nodesPrefix matches the start of a name that reads a node's output, and the strings in which it is only text.
var nodesPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`('[^']*'|"[^"]*"|\.nodes\.)|\bnodes\.`)
})

// condition returns an expression on one line, with its names shortened as placeholders are.
func condition(e *loop.Expression) string {
	return oneLine(nodesPrefix().ReplaceAllString(e.Text, "$1"))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// join joins the facts that are not empty.
func join(facts []string) string {
	var text string
	for _, fact := range facts {
		if text != "" && fact != "" {
			text += factSeparator
		}
		text += fact
	}
	return text
}

// shape is how a type of node looks. It takes its colour from the syntax roles, so it suits every theme.
type shape struct {
	glyph   string
	role    themes.Role
	across  stroke // the top and bottom of its card
	upright stroke // the sides
	round   bool
}

func (n *Node) shape() shape {
	m := n.Members[0]
	glyph := m.Kind.Traits().Glyph
	switch kind := m.Kind; {
	case n.Folded():
		return shape{"⊞", themes.Placeholder, light, double, false}
	case m.Failed:
		return shape{"⊗", themes.Error, light, light, true}
	case m.Incomplete:
		return shape{"⊘", themes.Warning, light, light, true}
	case kind == loop.Stop:
		return shape{glyph, themes.OK, light, light, true}
	case kind == loop.Prompt:
		return shape{glyph, themes.Key, light, light, true}
	case kind == loop.Command:
		return shape{glyph, themes.Number, light, light, false}
	case kind == loop.Gate:
		return shape{glyph, themes.Keyword, double, double, false}
	case kind == loop.Commit, kind == loop.Revert:
		return shape{glyph, themes.String, light, light, false}
	case kind == loop.If:
		return shape{glyph, themes.Placeholder, light, dashed, true}
	case glyph != "":
		return shape{glyph, themes.Placeholder, double, light, false}
	}
	return shape{"◌", themes.Dim, dashed, dashed, true}
}
