package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Symbol is something that a loop file declares.
type Symbol struct {
	Noun string // such as "node" or "artifact"
	Name string
	Span loop.Span // from its name to the end of its definition
}

// Symbols lists what the file declares, in the order of the text.
func (d *Document) Symbols() (symbols []Symbol) {
	ends := map[int]int{} // of each entry, by the start of its key
	for _, p := range d.places {
		if p.key != nil {
			ends[p.key.Start] = max(ends[p.key.Start], p.value.End)
		}
	}
	declarations := slices.DeleteFunc(slices.Clone(d.names), func(m mention) bool { return !m.declares || m.name == "" })
	slices.SortStableFunc(declarations, func(a, b mention) int { return a.start - b.start })
	seen := map[symbol]bool{}
	for _, m := range declarations {
		if !seen[m.symbol] {
			seen[m.symbol] = true
			symbols = append(symbols, Symbol{m.noun, m.name, d.span(m.start, max(m.end, ends[m.start]))})
		}
	}
	return symbols
}

// Recognizes reports whether a file is a loop or a loop's test file, and not some other YAML or JSON. A name such as
// ship.loop.yaml settles it. Otherwise the top-level keys do.
func Recognizes(path, text string) bool {
	language := editor.LanguageOf(path)
	if language != editor.YAML && language != editor.JSON {
		return false
	}
	if loop.IsFileName(path) {
		return true
	}
	root := outline.Read(newSource(path, text).text)
	has := func(key string) bool { return root.Get(key) != nil }
	switch {
	case IsTestFile(path):
		return strings.Contains(root.Get("loop").String(), ".") || has("cases") && (has("loop") || has("preset"))
	case language == editor.JSON:
		return has("steps") && has("machine")
	default:
		return has("entry") && (root.Get("nodes").Entries() != nil || has("templates") && has("instances"))
	}
}
