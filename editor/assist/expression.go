package assist

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// wordPattern is one word of a name in a condition. It may hold a template's params, or the cursor.
const wordPattern = `(?:[\pL\p{Nd}_` + caret + `-]|\{\{ ?[\pL\p{Nd}_-]+ ?\}\})+`

var (
	// tokenPattern finds a string, a comment, a member of a value that has no name, or, as its group, the first
	// word of a name.
	tokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|` + "`[^`]*`?" + `|//[^\n]*|/\*.*?(?:\*/|$)|\.\.|[.#]` + wordPattern +
			`|\d\w*|([\pL_` + caret + `][\pL\p{Nd}_` + caret + `]*)`)
	})
	// memberPattern matches a further word of a name, as one of its groups: .word, ?.word, ["word"] or [0].
	memberPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\??\.(` + wordPattern + `)|(?:\?\.)?\[\s*(?:["'](` + wordPattern + `)["']?|(\d+))\s*\]?)`)
	})
)

// word is one part of a dotted name, with its offsets in the file.
type word struct {
	text       string
	start, end int
	bracketed  bool
}

// unescape returns the text of a scalar without YAML's escapes, and for each of its bytes and its end the offset in
// the file. An escape that stands for a character other than itself becomes white space.
func (d *Document) unescape(v *outline.Value) (string, []int) {
	var (
		text    []byte
		offsets []int
		quote   byte
	)
	if v.Quoted {
		quote = d.text[v.Start-1]
	}
	for i := 0; i < len(v.Text); i++ {
		offsets = append(offsets, v.Start+i)
		c := v.Text[i]
		if i+1 < len(v.Text) && (quote == '"' && c == '\\' || quote == '\'' && c == '\'') {
			i++
			c = '\n'
			if strings.IndexByte(`"'\/`, v.Text[i]) >= 0 {
				c = v.Text[i]
			}
		}
		text = append(text, c)
	}
	return string(text), append(offsets, v.Start+len(v.Text))
}

// namesIn returns the dotted names of a condition, which may be unfinished. It skips strings and comments.
func (d *Document) namesIn(v *outline.Value) (names [][]word) {
	text, offsets := d.unescape(v)
	at := 0
	// next moves past the pattern's next match, and returns the words that its groups hold.
	next := func(pattern *regexp.Regexp) (words []word, found bool) {
		m := pattern.FindStringSubmatchIndex(text[at:])
		if m == nil {
			return nil, false
		}
		for i := 2; i < len(m); i += 2 {
			if start, end := at+m[i], at+m[i+1]; m[i] >= 0 {
				words = append(words, word{text[start:end], offsets[start], offsets[end], i > 2})
			}
		}
		at += m[1]
		return words, true
	}
	for name, found := next(tokenPattern()); found; name, found = next(tokenPattern()) {
		if name == nil {
			continue
		}
		for member, more := next(memberPattern()); more; member, more = next(memberPattern()) {
			name = append(name, member...)
		}
		names = append(names, name)
	}
	return names
}

func (w word) mention(noun string) mention {
	return mention{symbol: symbol{noun, w.text}, start: w.start, end: w.end}
}

// expressionMentions returns the uses of nodes, artifacts and inputs in a condition.
func (d *Document) expressionMentions(v *outline.Value) (found []mention) {
	for _, name := range d.namesIn(v) {
		if len(name) > 1 && slices.Contains([]string{"nodes", "artifacts", "inputs"}, name[0].text) {
			found = append(found, name[1].mention(sections()[name[0].text]))
		}
	}
	return found
}

// valuesTested returns the uses of gates' values in a condition.
func (d *Document) valuesTested(v *outline.Value) (found []mention) {
	for _, name := range d.namesIn(v) {
		if id, path, ok := answerPath(textsOf(name)); ok && len(path) == 1 && d.isGate(id) {
			found = append(found, name[len(name)-1].mention(valueOf(id)))
		}
	}
	return found
}

func textsOf(name []word) (texts []string) {
	for _, w := range name {
		texts = append(texts, w.text)
	}
	return texts
}

// expressionOptions completes the name that holds the cursor in a condition, and returns the offset at which its
// last word begins. rest is the text after that word.
func (d *Document) expressionOptions(p *place, rest string) (options []option, start int) {
	for _, name := range d.namesIn(p.value) {
		i := slices.IndexFunc(name, func(w word) bool { return strings.Contains(w.text, caret) })
		if i < 0 {
			continue
		}
		options = d.optionsAfter(p, d.formsAt(p), textsOf(name[:i]), rest, "")
		for k, o := range options {
			if name[i].bracketed {
				options[k].text = ""
			}
			if strings.HasPrefix(o.detail, "{{") {
				options[k].detail = strings.Trim(o.detail, "{}")
			}
		}
		return options, name[i].start
	}
	return nil, p.value.Start
}

// isExpression reports whether the place is the value of a test or a when.
func (p *place) isExpression() bool { return !p.isKey && p.field.Form == loop.FormExpression }
