// Package stream prints a run as plain lines: each visit with its output, and what the run waits for.
package stream

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Printer prints what is new in a run. It reads the run folder at its own pace,
// so a slow reader of its output never holds a node up.
type Printer struct {
	Brief  bool // leave out the output, and the commands that move a waiting run
	Leaves bool // the driver leaves a run that waits, so only Finish says what it waits for

	out      *lines
	run      *engine.Run
	only     string         // the one node to print, if any
	next     int            // how many visits have been printed whole
	begun    bool           // the next visit's heading has been printed
	offset   int64          // how much of its log
	branches map[int]branch // of the parallel that is being printed, by visit
	notices  int
	seq      int      // the latest record that was seen
	lastWait string   // the wait that was told last
	told     []string // the IDs of the agents' requests that were told

	showsResults bool                 // the results of tool calls are added to the log
	results      map[int]*toolResults // of the visits that are being printed, by index
}

// New returns a printer of what happens after the snapshot, and prints its heading.
func New(w io.Writer, r *engine.Run, from engine.Snapshot) *Printer {
	p := &Printer{out: &lines{to: Safe(w)}, run: r, next: len(from.Visits), notices: len(from.Notices), branches: map[int]branch{}}
	if open := from.Open(); len(open) > 0 {
		p.next = open[0].Index - 1
		if info, err := os.Stat(r.LogPath(open[0])); err == nil {
			p.offset = info.Size()
		}
		for _, v := range branchesOf(from, open[0]) {
			b := branch{ended: !v.EndedAt.IsZero()}
			if info, err := os.Stat(r.LogPath(v)); err == nil {
				b.offset = info.Size()
			}
			p.branches[v.Index] = b
		}
	}
	// What was said at the start of a new run, or of a new fork, has not been printed yet.
	if from.Seq == 1 {
		p.notices = 0
	}
	for from.Fork != nil && len(from.Visits) < from.Fork.Visit && p.notices > 0 && !from.Notices[p.notices-1].At.Before(from.StartedAt) {
		p.notices--
	}
	p.out.say(fmt.Sprintf("loopdesk: %s, run %s in %s", from.LoopName, from.ID, r.Path("")))
	return p
}

// FromStart returns a printer of the whole run, or of one node's visits if node is not empty.
func FromStart(w io.Writer, r *engine.Run, node string) *Printer {
	return &Printer{out: &lines{to: Safe(w)}, run: r, only: node, branches: map[int]branch{}, showsResults: true, results: map[int]*toolResults{}}
}

// Follow prints in the background until the returned function is called.
func (p *Printer) Follow(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for s, err := range p.run.Follow(ctx) {
			// The driver meets the same error, and reports it.
			if err == nil {
				p.Print(ctx, s)
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// Finish prints the rest, and how the run ended.
func (p *Printer) Finish(ctx context.Context, s engine.Snapshot) {
	p.Leaves = false
	if p.Brief && s.Phase().Waits() {
		defer p.out.say(Waiting(ctx, p.run, s))
	}
	p.Print(ctx, s)
	if s.End != nil && s.Condition().Tone != engine.ToneWorking && p.only == "" {
		p.out.say(Ending(ctx, p.run, s))
	}
}

// Print prints what is new in a snapshot, and reports whether the run has begun to wait for a person.
func (p *Printer) Print(ctx context.Context, s engine.Snapshot) bool {
	if s.Seq < p.seq {
		return false
	}
	p.seq = s.Seq
	for {
		if !p.begun {
			p.printNotices(s, p.next)
		}
		if p.next == len(s.Visits) || !p.printVisit(s, s.Visits[p.next]) {
			break
		}
		p.next, p.begun, p.offset = p.next+1, false, 0
		clear(p.branches)
	}
	p.printNotices(s, len(s.Visits))
	if !s.Phase().Waits() {
		return p.printRequests(ctx, s)
	}
	if p.lastWait == waitKey(s) {
		return false
	}
	if p.Leaves && s.Driven && s.Phase() != engine.Paused {
		return false // The advice depends on whether a driver stays.
	}
	p.lastWait = waitKey(s)
	if !p.Brief && p.only == "" {
		p.out.say(Waiting(ctx, p.run, s))
	}
	return true
}

// printRequests prints the agents' requests that are new, and reports whether there were any.
func (p *Printer) printRequests(ctx context.Context, s engine.Snapshot) bool {
	if len(s.Requests) == 0 {
		return false
	}
	needs, _ := p.run.Needs(ctx, s) // After an error a need only lacks its diff.
	needs = slices.DeleteFunc(needs, func(n engine.Need) bool { return n.Request == 0 || slices.Contains(p.told, n.ID) })
	for _, n := range needs {
		p.told = append(p.told, n.ID)
	}
	if len(needs) > 0 && p.only == "" {
		p.out.say(strings.Join(NeedLines(needs), "\n"))
	}
	return len(needs) > 0
}

func (p *Printer) printNotices(s engine.Snapshot, visits int) {
	for ; p.only == "" && p.notices < len(s.Notices) && s.Notices[p.notices].After <= visits; p.notices++ {
		switch n := s.Notices[p.notices]; n.Kind {
		case engine.NoticePark:
		case engine.NoticeWarning:
			p.out.say("! " + n.Text)
		default:
			p.out.say("• " + n.Text)
		}
	}
}

// printVisit prints what is new of a visit, and reports whether that was the last of it.
func (p *Printer) printVisit(s engine.Snapshot, v *engine.Visit) bool {
	ended := !v.EndedAt.IsZero()
	switch {
	case p.only != "" && v.Node != p.only, p.only == "" && v.Parent > 0:
		return true
	case v.Kind == loop.Each && v.Item != nil:
		p.out.say(fmt.Sprintf("≡ %s %s", v.Node, v.Item))
		return true
	case ended && v.Kind == loop.If, skipped(v):
		p.out.say(Result(s, v))
		return true
	case !v.Launched() && v.Kind != loop.Parallel:
		return ended
	}
	if !p.begun && !p.Brief {
		p.begun = true
		p.out.say("▶ " + Heading(v))
	}
	if v.Kind == loop.Parallel {
		p.printBranches(s, v)
	} else if !p.Brief {
		p.printLog(v)
	}
	if ended {
		p.out.say(Result(s, v))
	}
	return ended
}

func (p *Printer) printLog(v *engine.Visit) {
	results := p.resultsOf(v, "")
	defer p.leaveResults(v)
	if log, err := os.Open(p.run.LogPath(v)); err == nil {
		if size, err := log.Seek(0, io.SeekEnd); err == nil && size > p.offset {
			if news := io.NewSectionReader(log, p.offset, size-p.offset); results == nil {
				_, _ = io.Copy(p.out, news)
			} else {
				results.copyLog(news)
			}
			p.offset = size
		}
		_ = log.Close()
	}
}

// waitKey is the same for as long as a run waits for the same thing.
func waitKey(s engine.Snapshot) string {
	return fmt.Sprint(s.Phase(), len(s.History), len(s.Visits), len(s.Pending()))
}
