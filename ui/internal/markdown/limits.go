package markdown

import "strings"

// The parser takes quadratic time on some texts. A text beyond these limits is therefore shown as it was written.
const (
	maxBytes   = 512 << 10
	maxNesting = 32         // quotes and lists that open on one line
	maxIndent  = 400        // bytes before the text of a line
	maxWork    = 50_000_000 // for each inline mark, the bytes from its line to the next empty one
	maxCells   = 100_000    // of all tables, whose short rows the parser fills up
)

func isCostly(lines []string) bool {
	var marks, work, columns, cells int
	for _, line := range lines {
		if strings.Trim(line, " \t") == "" {
			marks, columns = 0, 0
			continue
		}
		for _, mark := range []string{"*", "_", "~", "[", "]", "<", "``"} {
			marks += strings.Count(line, mark)
		}
		if strings.Trim(line, "|-:> \t") == "" {
			columns = max(columns, strings.Count(line, "|"))
		}
		work, cells = work+marks*len(line), cells+columns
		lead := line[:len(line)-len(strings.TrimLeft(line, " \t>-*+.)0123456789"))]
		nesting := max(strings.Count(lead, ">"), len(strings.Fields(lead)))
		if work > maxWork || cells > maxCells || nesting > maxNesting || len(lead) > maxIndent {
			return true
		}
	}
	return false
}
