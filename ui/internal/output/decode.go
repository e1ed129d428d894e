package output

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const escape = 0x1b

// span is printable text, tabs included, in one pen.
type span struct {
	text string
	pen  pen
}

// decode gives what a terminal would show last of data's last line, and moves p past all its colours.
// Text after a carriage return replaces the line. Other escapes and controls are dropped.
func decode(data string, p *pen) []span {
	var spans []span
	returned := false
	for data != "" {
		n := printable(data)
		switch {
		case n > 0:
			if returned {
				spans, returned = spans[:0], false
			}
			spans = append(spans, span{data[:n], *p})
		case data[0] == escape:
			var params string
			var final byte
			n, params, final = sequence(data)
			switch {
			case final == 'm':
				p.apply(params)
			case final == 'G' && (params == "" || params == "0" || params == "1"):
				returned = true
			case final == 'K' && (returned || params == "2"):
				spans = spans[:0]
			}
		case !utf8.FullRuneInString(data):
			return spans // the rest of the character is yet to be written
		default:
			returned = returned || data[0] == '\r' || data[0] == '\n'
			_, n = utf8.DecodeRuneInString(data)
		}
		data = data[n:]
	}
	return spans
}

// printable is the length of the text that data begins with.
func printable(data string) int {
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

// sequence measures the ECMA-48 escape that data begins with. final is set for a control sequence only.
// An escape that is never finished ends with its line, so that it cannot hide the rest of the log.
func sequence(data string) (length int, params string, final byte) {
	skip := func(from int, low, high byte) int {
		for from < len(data) && data[from] >= low && data[from] <= high {
			from++
		}
		return from
	}
	if len(data) > 1 && strings.IndexByte("]PX^_", data[1]) >= 0 {
		// A title, link or clipboard string. Its terminator, BEL or ESC \, is dropped in its turn.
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
