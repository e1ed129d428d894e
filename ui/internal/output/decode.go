package output

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const escape = 0x1b

// span is a run of printable text, including tabs, in one style.
type span struct {
	text  string
	style textStyle
}

// decode returns the last line of data as a terminal would finally show it, and applies all the colour sequences in
// data to style. Text after a carriage return replaces the line. Other escape sequences and control characters are
// dropped.
func decode(data string, style *textStyle) []span {
	var spans []span
	afterReturn := false
	for data != "" {
		n := printablePrefixLen(data)
		switch {
		case n > 0:
			if afterReturn {
				spans, afterReturn = spans[:0], false
			}
			spans = append(spans, span{data[:n], *style})
		case data[0] == escape:
			var params string
			var final byte
			n, params, final = parseEscape(data)
			switch {
			case final == 'm':
				style.applySGR(params)
			case final == 'G' && (params == "" || params == "0" || params == "1"):
				afterReturn = true
			case final == 'K' && (afterReturn || params == "2"):
				spans = spans[:0]
			}
		case !utf8.FullRuneInString(data):
			return spans // The rest of the character has not been written yet.
		default:
			afterReturn = afterReturn || data[0] == '\r' || data[0] == '\n'
			_, n = utf8.DecodeRuneInString(data)
		}
		data = data[n:]
	}
	return spans
}

// printablePrefixLen returns the length of the printable text at the start of data.
func printablePrefixLen(data string) int {
	for i, r := range data {
		if r >= ' ' && r <= '~' {
			continue
		}
		if r != '\t' && unicode.IsControl(r) || r == utf8.RuneError && !utf8.FullRuneInString(data[i:]) {
			return i
		}
	}
	return len(data)
}

// parseEscape parses the ECMA-48 escape sequence at the start of data. It sets params and final only for a control
// sequence. An unfinished sequence ends at the end of its line, so that it cannot hide the rest of the log.
func parseEscape(data string) (length int, params string, final byte) {
	skip := func(from int, low, high byte) int {
		for from < len(data) && data[from] >= low && data[from] <= high {
			from++
		}
		return from
	}
	if len(data) > 1 && strings.IndexByte("]PX^_", data[1]) >= 0 {
		// This is a title, link or clipboard string. Its terminator, BEL or ESC \, is dropped separately afterwards.
		if i := strings.IndexAny(data[2:], "\a\x1b\n"); i >= 0 {
			return 2 + i, "", 0
		}
		return len(data), "", 0
	}
	isControl := len(data) > 1 && data[1] == '['
	end := skip(1, ' ', '/')
	if isControl {
		end = skip(2, ' ', '?')
	}
	switch {
	case end == len(data) || data[end] < '0' || data[end] > '~':
		return end, "", 0
	case isControl:
		return end + 1, data[2:end], data[end]
	}
	return end + 1, "", 0
}
