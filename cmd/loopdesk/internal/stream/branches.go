package stream

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

// longestLine is how much of a branch's line is held back for its end.
const longestLine = 64 << 10

// branch is how far one of a parallel's branches has been printed.
type branch struct {
	begun, ended bool
	offset       int64
}

// branchesOf returns the visits that a parallel has opened, which come right after its own.
func branchesOf(s engine.Snapshot, parallel *engine.Visit) []*engine.Visit {
	end := parallel.Index
	for end < len(s.Visits) && s.Visits[end].Parent == parallel.Index {
		end++
	}
	return s.Visits[parallel.Index:end]
}

// printBranches prints what is new of all the branches of a parallel, with a label on each line of output.
func (p *Printer) printBranches(s engine.Snapshot, parallel *engine.Visit) {
	for _, v := range branchesOf(s, parallel) {
		b := p.branches[v.Index]
		if b.ended {
			continue
		}
		b.ended = !v.EndedAt.IsZero()
		if !p.Brief && !v.WasSkipped() {
			if !b.begun {
				p.out.say("  ▶ " + Heading(v))
			}
			b.begun, b.offset = true, p.printLabelled(v, b.offset)
		}
		p.branches[v.Index] = b
		if b.ended {
			p.out.say("  " + Result(s, v))
		}
	}
}

// printLabelled prints the whole lines of a branch's log from an offset on, and returns the offset of the rest.
func (p *Printer) printLabelled(v *engine.Visit, offset int64) int64 {
	results := p.resultsOf(v, "  "+v.Node+" │ ")
	defer p.leaveResults(v)
	log, err := os.Open(p.run.LogPath(v))
	if err != nil {
		return offset
	}
	defer func() { _ = log.Close() }()
	size, _ := log.Seek(0, io.SeekEnd)
	in, label := bufio.NewReaderSize(io.NewSectionReader(log, offset, max(size-offset, 0)), longestLine), "  "+v.Node+" │ "
	for {
		line, err := in.ReadSlice('\n')
		if len(line) == 0 || errors.Is(err, io.EOF) && v.EndedAt.IsZero() {
			return offset
		}
		offset += int64(len(line))
		p.out.say(label + strings.ReplaceAll(strings.TrimRight(string(line), "\r\n"), "\r", "\r"+label))
		if results != nil {
			results.afterLine(string(line))
		}
	}
}
