package tree

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// quoteFix is the title of a correction that puts a value in quotes.
const quoteFix = "Quote the value"

// Quote returns text as a YAML value in single quotes.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// tagOf returns where a node's tag is written. It reads the source, because the parser keeps no trace of a lone !.
func (r *reader) tagOf(n *yaml.Node) (Range, bool) {
	at := r.wordAt(r.offset(n))
	if n.Anchor != "" && r.runeAt(at.Start) == '&' {
		at = r.wordAt(r.skip(at.End, ""))
	}
	// Only the parser can tell whose tag stands at the start of a block, or after a value that is left out.
	ambiguous := n.Kind != yaml.ScalarNode && n.Style&yaml.FlowStyle == 0 || n.Kind == yaml.ScalarNode && n.Value == "" && n.Anchor != ""
	return at, r.runeAt(at.Start) == '!' && (n.Style&yaml.TaggedStyle != 0 || !ambiguous)
}

// wordAt returns the range from start up to the next blank, if a tag or an anchor begins there.
func (r *reader) wordAt(start int) Range {
	end := start
	for c := r.runeAt(start); (c == '!' || c == '&') && r.runeAt(end) != 0 && !isBlank(r.runeAt(end)); {
		end++
	}
	return Range{start, end}
}

// checkTag reports a tag that would be dropped without effect, such as the ! of a negated command. YAML's own
// tags for plain values, lists and maps mean what they say, and pass.
func (r *reader) checkTag(n *yaml.Node, v *Value) {
	at, tagged := r.tagOf(n)
	standard := []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!timestamp", "!!seq", "!!map", "!!merge"}
	if !tagged || n.Style&yaml.TaggedStyle != 0 && slices.Contains(standard, n.Tag) {
		return
	}
	tag, whole := r.src.Slice(at), Range{at.Start, max(at.End, v.End)}
	switch {
	case n.Kind == yaml.ScalarNode && n.Style&^yaml.TaggedStyle == 0, tag == "!" && n.Style&yaml.FlowStyle != 0:
		r.problems = append(r.problems, tagProblem(tag, whole, r.src.Slice(whole)))
	case tag == "!" && n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && !strings.Contains(v.Text, "\n"):
		r.problems = append(r.problems, tagProblem(tag, whole, "! "+v.Text))
	default:
		r.problems = append(r.problems, Problem{
			Range: at, Fault: Tag, Message: tagMessage(tag),
			Suggestion: "remove it, or move it into the text", Fix: "Remove the tag",
		})
	}
}

func tagMessage(tag string) string {
	return fmt.Sprintf("YAML reads %s as a tag, and leaves it out of the value", tag)
}

// tagProblem describes a tag that is meant as the start of a text.
func tagProblem(tag string, at Range, text string) Problem {
	return Problem{
		Range: at, Fault: Tag, Message: tagMessage(tag),
		Suggestion: "put the whole value in quotes", Fix: quoteFix, Replacement: Quote(text),
	}
}

// bangProblem recognises a line that cannot be parsed because its value begins with !, such as
// `cmd: ! [ -f a ] && ls`.
func (r *reader) bangProblem(line int) (Problem, bool) {
	entry := regexp.MustCompile(`^( *(?:- +)*(?:[\pL\d_.{}-]+:|-) +)(!(?:"[^"]*"|'[^']*'|\S|\s+(?:"[^"]*"|'[^']*'|[^\s#]))*)`)
	m := entry.FindStringSubmatch(r.src.Line(line))
	if m == nil {
		return Problem{}, false
	}
	start := r.src.lines[line-1] + utf8.RuneCountInString(m[1])
	return tagProblem(strings.Fields(m[2])[0], Range{start, start + utf8.RuneCountInString(m[2])}, m[2]), true
}
