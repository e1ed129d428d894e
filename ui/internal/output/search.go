package output

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spot is a place in the text of a log: index bytes into what shows of the piece that starts at offset.
type spot struct {
	offset int64
	index  int
}

func (s spot) before(t spot) bool {
	return s.offset < t.offset || s.offset == t.offset && s.index < t.index
}

// fold appends text in lower case. No character changes its length, so indexes hold for both.
func fold(to []byte, text string) []byte {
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

// plain is what shows of a piece, without its colours.
func (l *log) plain(start, end int64) string {
	if l.redrawn(end) {
		return ""
	}
	var text strings.Builder
	for _, s := range decode(l.read(start, end), &pen{}) {
		text.WriteString(s.text)
	}
	return text.String()
}

// continued reports whether the line of the piece that ends at end goes on in the next.
func (l *log) continued(end int64) bool { return !strings.ContainsAny(l.read(end-1, end), "\r\n") }

// matches lists the indexes at which a folded query starts in a piece. The last may run on into the next piece.
func (l *log) matches(start, end int64, query []byte) (found []int) {
	text := fold(nil, l.plain(start, end))
	own := len(text)
	if end < l.size && l.continued(end) {
		next := l.plain(end, l.pieceEnd(end))
		text = fold(text, next[:min(len(next), len(query)+utf8.UTFMax)])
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

// seeker looks through a log for a folded query.
type seeker struct {
	log    *log
	query  []byte
	sifted []byte
}

// foldedASCII is the fold of each printable ASCII character, and 0 for other bytes.
var foldedASCII = func() (table [256]byte) {
	for c := ' '; c <= '~'; c++ {
		table[c] = byte(unicode.ToLower(c))
	}
	return table
}()

// mayHold rules out a run of whole lines at once, which is much faster than reading them one by one.
func (s *seeker) mayHold(start, end int64) bool {
	data := s.log.read(start, end)
	sifted, used := slices.Grow(s.sifted[:0], len(data))[:len(data)], 0
	for i := 0; i < len(data); {
		if c := foldedASCII[data[i]]; c != 0 {
			sifted[used] = c
			used, i = used+1, i+1
			continue
		}
		r, n := utf8.DecodeRuneInString(data[i:])
		if r == escape {
			n, _, _ = sequence(data[i:])
		} else if r == '\t' || !unicode.IsControl(r) {
			used = len(fold(sifted[:used], data[i:i+n]))
		}
		i += n
	}
	s.sifted = sifted
	return bytes.Contains(sifted[:used], s.query)
}

// forward finds the first match at or after from, in the pieces that start no later than last.
func (s *seeker) forward(ctx context.Context, from spot, last int64) (spot, bool) {
	l, sifted := s.log, int64(-1)
	for at := from.offset; at < l.size && at <= last && l.err == nil && ctx.Err() == nil; {
		end := l.pieceEnd(at)
		for _, index := range l.matches(at, end, s.query) {
			if match := (spot{at, index}); !match.before(from) {
				return match, true
			}
		}
		at = end
		if n := at / blockSize; n != sifted {
			sifted, end = n, n*blockSize+int64(bytes.LastIndexByte(l.block(n), '\n'))+1
			if end > at && !l.continued(at) && l.cut(n) <= at && !s.mayHold(at, end) {
				at = end
			}
		}
	}
	return spot{}, false
}

// backward finds the last match before from, in the pieces that start no earlier than first.
func (s *seeker) backward(ctx context.Context, from spot, first int64) (spot, bool) {
	l, sifted := s.log, int64(-1)
	for end := l.pieceEnd(from.offset); end > first && l.err == nil && ctx.Err() == nil; {
		at := l.pieceStart(end)
		found := l.matches(at, end, s.query)
		for i := len(found) - 1; i >= 0; i-- {
			if match := (spot{at, found[i]}); match.before(from) {
				return match, true
			}
		}
		end = at
		if n := (end - 1) / blockSize; n != sifted {
			i := bytes.IndexByte(l.block(n), '\n')
			sifted, at = n, n*blockSize+int64(i)+1
			if i >= 0 && at < end && !s.mayHold(at, end) {
				end = at
			}
		}
	}
	return spot{}, false
}

// seek finds the nearest match in one direction, going round the end of the log if it must.
func (s *seeker) seek(ctx context.Context, from spot, backward bool) (spot, Outcome) {
	if from.offset >= s.log.size {
		from = spot{}
	}
	look, restart, limit := s.forward, spot{}, s.log.size
	if backward {
		look, restart, limit = s.backward, spot{offset: s.log.size}, 0
	}
	if match, ok := look(ctx, from, limit); ok {
		return match, Found
	}
	if match, ok := look(ctx, restart, from.offset); ok {
		return match, Wrapped
	}
	return spot{}, Missing
}
