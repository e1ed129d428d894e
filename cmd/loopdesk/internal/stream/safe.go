package stream

import (
	"io"
	"strings"
)

const (
	esc = 0x1b
	// longestEscape bounds a sequence that never ends, which would swallow all later output.
	longestEscape = 4096
)

// Safe returns a writer that passes on text and colours, and drops every other
// escape sequence and control byte, also one that is split across writes.
func Safe(w io.Writer) io.Writer { return &safe{to: w} }

type safe struct {
	to      io.Writer
	pending []byte // an escape sequence, or the first byte of a C1 control
	out     []byte
}

func (s *safe) Write(p []byte) (int, error) {
	s.out = s.out[:0]
	for _, b := range p {
		if len(s.pending) > 0 && s.extend(b) {
			continue
		}
		switch {
		case b == esc || b == 0xc2:
			s.pending = append(s.pending, b)
		case b >= ' ' && b != 0x7f || b == '\n' || b == '\t' || b == '\r':
			s.out = append(s.out, b)
		}
	}
	_, err := s.to.Write(s.out)
	return len(p), err
}

// extend offers a byte to the pending sequence, and reports whether it belongs to it.
func (s *safe) extend(b byte) bool {
	if s.pending[0] == 0xc2 {
		s.pending = s.pending[:0]
		if b >= 0xa0 && b <= 0xbf {
			s.out = append(s.out, 0xc2, b)
		}
		return b >= 0x80 && b <= 0xbf
	}
	if b == '\n' || len(s.pending) > longestEscape {
		s.pending = s.pending[:0]
		return false
	}
	s.pending = append(s.pending, b)
	seq, done := s.pending, false
	switch seq[1] {
	case '[':
		done = len(seq) > 2 && b >= '@'
		if done && b == 'm' && strings.Trim(string(seq[2:len(seq)-1]), "0123456789;:") == "" {
			s.out = append(s.out, seq...)
		}
	case ']', 'P', 'X', '^', '_':
		done = b == '\a' || b == '\\' && seq[len(seq)-2] == esc
	default:
		done = b >= '0'
	}
	if done {
		s.pending = s.pending[:0]
	}
	return true
}
