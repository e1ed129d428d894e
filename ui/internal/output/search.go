package output

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// textPos is a position in a log. It is index bytes into the visible text of the piece that starts at the file offset.
type textPos struct {
	offset int64
	index  int
}

func (s textPos) before(t textPos) bool {
	return s.offset < t.offset || s.offset == t.offset && s.index < t.index
}

// appendLower appends text to to in lower case. It keeps the byte length of every character, so that an index into the
// result is also an index into text.
func appendLower(to []byte, text string) []byte {
	start := len(to)
	to = append(to, text...)
	for i := start; i < len(to); i++ {
		if c := to[i]; c-'A' <= 'Z'-'A' {
			to[i] += 'a' - 'A'
		} else if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRune(to[i:])
			if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == size {
				utf8.EncodeRune(to[i:], lower)
			}
			i += size - 1
		}
	}
	return to
}

// plainText returns the visible text of a piece, without its colours.
func (l *log) plainText(start, end int64) string {
	if l.overwritten(end) {
		return ""
	}
	var text strings.Builder
	for _, s := range decode(l.read(start, end), &textStyle{}) {
		text.WriteString(s.text)
	}
	return text.String()
}

// lineContinues reports whether the piece that ends at end is followed by more of the same line.
func (l *log) lineContinues(end int64) bool { return !strings.ContainsAny(l.read(end-1, end), "\r\n") }

// matches returns the indexes in a piece at which a lower-case query starts. The last match may continue into the next
// piece.
func (l *log) matches(start, end int64, query []byte) (found []int) {
	text := appendLower(nil, l.plainText(start, end))
	own := len(text)
	if end < l.size && l.lineContinues(end) {
		next := l.plainText(end, l.pieceEnd(end))
		text = appendLower(text, next[:min(len(next), len(query)+utf8.UTFMax)])
	}
	for at := 0; ; at += len(query) {
		i := bytes.Index(text[at:], query)
		at += i
		if i < 0 || at >= own {
			return found
		}
		found = append(found, at)
	}
}

// searcher searches a log for a lower-case query.
type searcher struct {
	log     *log
	query   []byte
	scratch []byte
}

// lowerASCII maps each printable ASCII character to its lower case, and other bytes to 0.
var lowerASCII = func() (table [256]byte) {
	for c := ' '; c <= '~'; c++ {
		table[c] = byte(unicode.ToLower(c))
	}
	return table
}()

// mayContain reports whether a range of whole lines may contain the query. This is much faster than decoding the lines
// one by one.
func (s *searcher) mayContain(start, end int64) bool {
	data := s.log.read(start, end)
	text, used := slices.Grow(s.scratch[:0], len(data))[:len(data)], 0
	for i := 0; i < len(data); {
		if c := lowerASCII[data[i]]; c != 0 {
			text[used] = c
			used, i = used+1, i+1
			continue
		}
		r, n := utf8.DecodeRuneInString(data[i:])
		if r == escape {
			n, _, _ = parseEscape(data[i:])
		} else if r == '\t' || !unicode.IsControl(r) {
			used = len(appendLower(text[:used], data[i:i+n]))
		}
		i += n
	}
	s.scratch = text
	return bytes.Contains(text[:used], s.query)
}

// forward finds the first match at or after from, in the pieces that start no later than last.
func (s *searcher) forward(ctx context.Context, from textPos, last int64) (textPos, bool) {
	l, checkedBlock := s.log, int64(-1)
	for at := from.offset; at < l.size && at <= last && l.err == nil && ctx.Err() == nil; {
		end := l.pieceEnd(at)
		for _, index := range l.matches(at, end, s.query) {
			if match := (textPos{at, index}); !match.before(from) {
				return match, true
			}
		}
		at = end
		if n := at / blockSize; n != checkedBlock {
			checkedBlock, end = n, n*blockSize+int64(bytes.LastIndexByte(l.block(n), '\n'))+1
			if end > at && !l.lineContinues(at) && l.cut(n) <= at && !s.mayContain(at, end) {
				at = end
			}
		}
	}
	return textPos{}, false
}

// backward finds the last match before from, in the pieces that start no earlier than first.
func (s *searcher) backward(ctx context.Context, from textPos, first int64) (textPos, bool) {
	l, checkedBlock := s.log, int64(-1)
	for end := l.pieceEnd(from.offset); end > first && l.err == nil && ctx.Err() == nil; {
		at := l.pieceStart(end)
		found := l.matches(at, end, s.query)
		for i := len(found) - 1; i >= 0; i-- {
			if match := (textPos{at, found[i]}); match.before(from) {
				return match, true
			}
		}
		end = at
		if n := (end - 1) / blockSize; n != checkedBlock {
			i := bytes.IndexByte(l.block(n), '\n')
			checkedBlock, at = n, n*blockSize+int64(i)+1
			if i >= 0 && at < end && !s.mayContain(at, end) {
				end = at
			}
		}
	}
	return textPos{}, false
}

// find returns the nearest match in one direction, wrapping around the end of the log if necessary.
func (s *searcher) find(ctx context.Context, from textPos, backward bool) (textPos, Outcome) {
	if from.offset >= s.log.size {
		from = textPos{}
	}
	look, restart, limit := s.forward, textPos{}, s.log.size
	if backward {
		look, restart, limit = s.backward, textPos{offset: s.log.size}, 0
	}
	if match, ok := look(ctx, from, limit); ok {
		return match, Found
	}
	if match, ok := look(ctx, restart, from.offset); ok {
		return match, Wrapped
	}
	return textPos{}, NotFound
}
