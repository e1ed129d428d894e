package assist

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// loopWriter makes a random graph, and writes it down in a random style.
type loopWriter struct {
	*rand.Rand
	json     bool
	unit     string
	comments int
}

// written is a key with its text, or with entries or items.
type written struct {
	key, text string
	entries   []written
	items     []string
}

func oneOf[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (w *loopWriter) graph() *graphModel {
	m := &graphModel{json: w.json, entry: "n0x"}
	if !w.json {
		m.onError = oneOf(w.Rand, "", "park")
	}
	count := 2 + w.IntN(5)
	for i := range count {
		kind := oneOf(w.Rand, loop.Prompt, loop.Prompt, loop.Command, loop.Commit, loop.Gate, loop.If, loop.Each, loop.Stop)
		if w.json {
			kind = oneOf(w.Rand, loop.Prompt, loop.Prompt, loop.Gate, loop.Stop)
		}
		n := &modelNode{id: fmt.Sprintf("n%dx", i), kind: kind, routed: kind == loop.Prompt && (w.json || w.IntN(2) == 0)}
		if m.textField(n) != "" {
			n.text = oneOf(w.Rand, "echo 你好", "one\n# two\n")
		}
		for _, label := range m.labels(n) {
			if n.needs(label) || label == "ok" || w.IntN(2) == 0 {
				n.edges = append(n.edges, modelEdge{label, fmt.Sprintf("n%dx", (i+1+w.IntN(count-1))%count), label == "unsure"})
			}
		}
		m.nodes = append(m.nodes, n)
	}
	return m
}

// labels lists the edges that the test gives a node.
func (m *graphModel) labels(n *modelNode) []string {
	switch {
	case n.kind == loop.Gate && m.json:
		return []string{"approve", "reject"}
	case n.kind == loop.Gate:
		return []string{"approve", "reject", "later"}
	case n.kind == loop.If:
		return []string{"then", "else"}
	case n.kind == loop.Each:
		return []string{"item", "done"}
	case n.kind == loop.Stop:
		return []string{"human"}
	case n.routed:
		return []string{"ok", "unsure", "bad", "human"}
	case n.kind.Traits().Container:
		return []string{"exit_0", "exit_non_zero", "next", "on_cap", "human"}
	}
	return []string{"exit_0", "exit_non_zero", "stdout_matches", "next", "on_cap", "human"}
}

func (w *loopWriter) name(text string) string {
	if w.json {
		return `"` + text + `"`
	}
	return fmt.Sprintf(oneOf(w.Rand, "%s", "%s", "%s", `"%s"`, "'%s'"), text)
}

func (w *loopWriter) target(key string, e modelEdge) written {
	switch {
	case e.asks:
		return written{key: key, entries: []written{{key: "ask", text: w.name(e.to)}}}
	case e.label == "stdout_matches":
		return written{key: key, entries: []written{{key: "pattern", text: "PASS"}, {key: "next", text: w.name(e.to)}}}
	case e.label == "human" && (w.json || w.IntN(3) > 0):
		return written{key: key, items: []string{w.name(e.to)}}
	}
	return written{key: key, text: w.name(e.to)}
}

func (w *loopWriter) yamlLoop(m *graphModel) []written {
	nodes := written{key: "nodes"}
	for _, n := range m.nodes {
		fields, nested := []written{{key: "type", text: string(n.kind)}}, written{key: "on"}
		if n.text != "" {
			fields = append(fields, written{key: m.textField(n), text: fmt.Sprintf("%q", n.text)})
		}
		if n.routed {
			fields, nested.key = append(fields, written{key: "route", text: "verdict"}), "outcomes"
		}
		for _, e := range n.edges {
			if slices.Contains([]string{"next", "on_cap", "human", "then", "else"}, e.label) {
				fields = append(fields, w.target(e.label, e))
			} else {
				nested.entries = append(nested.entries, w.target(e.label, e))
			}
		}
		if nested.entries != nil {
			fields = append(fields, nested)
		}
		w.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
		nodes.entries = append(nodes.entries, written{key: n.id, entries: fields})
	}
	defaults := written{key: "defaults", entries: []written{{key: "agent", text: "claude"}}}
	if m.onError != "" {
		defaults.entries = append(defaults.entries, written{key: "on_error", text: m.onError})
	}
	top := []written{{key: "name", text: "循环"}, {key: "entry", text: w.name(m.entry)}, defaults}
	return slices.Insert(top, 2+w.IntN(2), nodes)
}

func (w *loopWriter) jsonLoop(m *graphModel) []written {
	sections := map[string][]written{"machine": {{key: "start", text: w.name(m.entry)}}}
	for _, n := range m.nodes {
		state, outcomes := written{key: n.id, text: "{}"}, written{key: "outcomes"}
		for _, e := range n.edges {
			if e.label == "human" {
				sections["human"] = append(sections["human"], w.target(n.id, e))
				continue
			}
			sections["machine"] = append(sections["machine"], w.target(n.id+"."+e.label, e))
			outcomes.items = append(outcomes.items, w.name(e.label))
		}
		section := "stops"
		switch n.kind {
		case loop.Gate:
			section, state.entries = "gates", []written{{key: "label", text: fmt.Sprintf("%q", n.text)}}
		case loop.Prompt:
			section, state.entries = "steps", []written{{key: "agent", text: `"writer"`}, outcomes}
		default:
		}
		sections[section] = append(sections[section], state)
	}
	top := []written{{key: "name", text: `"循环"`}}
	for _, key := range []string{"steps", "gates", "stops", "machine", "human"} {
		if sections[key] != nil {
			top = append(top, written{key: key, entries: sections[key]})
		}
	}
	return top
}

// comment returns a numbered comment now and then.
func (w *loopWriter) comment(form string) string {
	if w.json || w.IntN(4) > 0 {
		return ""
	}
	w.comments++
	return fmt.Sprintf(form, w.comments)
}

func (w *loopWriter) key(e written) string {
	if w.json {
		return w.name(e.key) + ":"
	}
	return e.key + ":"
}

func (w *loopWriter) flow(e written, indent string, spread bool) string {
	if e.items != nil {
		return "[" + strings.Join(e.items, ", ") + "]"
	} else if e.entries == nil {
		return e.text
	}
	text, inner := "{", indent+w.unit
	for i, sub := range e.entries {
		entry := w.key(sub) + " " + w.flow(sub, inner, spread && w.IntN(3) > 0)
		if i < len(e.entries)-1 || !w.json && w.IntN(3) == 0 {
			entry += ","
		}
		if spread {
			text += w.comment("\n"+inner+"# free %d, {\n") + "\n" + inner + entry + w.comment(" # own %d.")
		} else {
			text += " " + entry
		}
	}
	if spread {
		return text + "\n" + indent + "}"
	}
	return text + " }"
}

func (w *loopWriter) block(entries []written, indent string) (text string) {
	for _, e := range entries {
		text += w.comment(indent+"# free %d, {\n\n") + indent + w.key(e)
		switch own, inner := w.comment(" # own %d.")+"\n", indent+w.unit; {
		case e.text == `"one\n# two\n"`:
			text += " |" + own + inner + "one\n" + inner + "# two\n"
		case e.text != "" || w.IntN(3) == 0:
			text += " " + w.flow(e, indent, w.IntN(4) == 0) + own
		case e.items != nil:
			text += own + oneOf(w.Rand, indent, inner) + "- " + e.items[0] + "\n"
		default:
			text += own + w.block(e.entries, inner)
		}
	}
	return text
}

func (w *loopWriter) write(m *graphModel) string {
	var text string
	switch {
	case w.json:
		text = w.flow(written{entries: w.jsonLoop(m)}, "", w.IntN(5) > 0) + "\n"
		if w.IntN(6) == 0 {
			text = strings.NewReplacer(`: `, ":", ", ", ",", "{ ", "{", " }", "}").Replace(text)
		}
	case w.IntN(6) == 0:
		text = w.flow(written{entries: w.yamlLoop(m)}, "", true) + "\n"
	default:
		text = w.block(w.yamlLoop(m), "")
	}
	if !strings.HasSuffix(text, "# two\n") && w.IntN(4) == 0 {
		text = strings.TrimSuffix(text, "\n")
	}
	return strings.ReplaceAll(text, "\n", oneOf(w.Rand, "\n", "\n", "\r\n"))
}

// awkwardText returns a text that YAML could take for something else.
func awkwardText(r *rand.Rand) (text string) {
	for range 1 + r.IntN(4) {
		text += oneOf(r, "word", "word", "二 三", " ", "\n", "\n", "\t", ": ", " #", "- ", "'", `"`, `\`, "null", "true", "12", "*a", "&a", "!", "|", ">",
			"[a, b]", "{a: b} ", "{{note}}", "---", "%", "@", "`", "?", "\r", "\x1b", "\u2028", "\u00a0", "😀", caret)
	}
	return text
}
