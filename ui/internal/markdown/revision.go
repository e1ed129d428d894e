package markdown

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// revision says how a document differs from an earlier version of it.
type revision struct {
	added    []bool // by line, counted from 0
	removals []removal
}

// removal is a run of lines that only the earlier version has.
type removal struct {
	line     int // the line that now stands in their place, counted from 1
	lines    []string
	replaced bool
}

func compare(before, after []string) revision {
	r := revision{added: make([]bool, len(after))}
	for _, d := range lcs.DiffLines(before, after) {
		for i := d.ReplStart; i < d.ReplEnd; i++ {
			r.added[i] = true
		}
		if lines := before[d.Start:d.End]; strings.TrimSpace(strings.Join(lines, "")) != "" {
			r.removals = append(r.removals, removal{d.ReplStart + 1, lines, d.ReplEnd > d.ReplStart})
		}
	}
	return r
}

func (r revision) changed(b block) bool {
	return r.added != nil && slices.Contains(r.added[b.first-1:b.last], true)
}
