// Package stream prints a run as plain lines: each visit with its output, and what the run waits for.
package stream

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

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
	seq      int    // the latest record that was seen
	lastWait string // the wait that was told last

	id          string                   // of the run
	subloop     int                      // the visit of the subloop that is being printed, or zero
	told        map[string]bool          // the IDs of the needs that were told while the run went on
	requested   map[string]int           // the record at which the requests of a run were last read, by run
	waiting     map[string]*engine.Child // the waiting children as they were when their needs were read, by run
	workers     Workers
	workersRead time.Time

	showsResults bool                 // the results of tool calls are added to the log
	results      map[int]*toolResults // of the visits that are being printed, by index
}

// New returns a printer of what happens after the snapshot, and prints its heading.
func New(w io.Writer, r *engine.Run, from engine.Snapshot) *Printer {
	p := newPrinter(w, r)
	p.next, p.notices = len(from.Visits), len(from.Notices)
	open, subloop := from.Open(), from.OpenSubloop()
	if subloop != nil { // Its steps that have ended are not printed again.
		open = open[1:]
	}
	if len(open) > 0 {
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
	if subloop != nil {
		p.beginSubloop(subloop)
	}
	return p
}

func newPrinter(w io.Writer, r *engine.Run) *Printer {
	return &Printer{
		out: &lines{to: Safe(w)}, run: r, branches: map[int]branch{},
		told: map[string]bool{}, requested: map[string]int{}, waiting: map[string]*engine.Child{},
	}
}

// FromStart returns a printer of the whole run, or of one node's visits if node is not empty.
func FromStart(w io.Writer, r *engine.Run, node string) *Printer {
	p := newPrinter(w, r)
	p.only, p.showsResults, p.results = node, true, map[int]*toolResults{}
	return p
}

// Follow prints in the background until the returned function is called.
func (p *Printer) Follow(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for s, err := range FollowTree(ctx, p.run) {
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
	p.printNews(ctx, s)
	if v := s.Visit(p.subloop); v != nil {
		p.printChildren(ctx, s, "≡ "+v.Node+" so far")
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
	p.printNews(ctx, s)
	p.printChildNeeds(ctx, s)
	if !s.Phase().Waits() {
		return p.printRequests(ctx, p.run, s)
	}
	if p.lastWait == waitKey(s) {
		return false
	}
	if p.Leaves && s.Driven && s.Phase() != engine.Paused {
		return false // The advice depends on whether a driver stays.
	}
	if s.Phase() == engine.AtChildren && s.Condition().Tone == engine.ToneWorking {
		return false // The driver is about to take up a child that has its answer.
	}
	p.lastWait = waitKey(s)
	switch {
	case p.Brief || p.only != "":
	case s.Phase() == engine.AtChildren && s.Driven: // Each need was told when it came.
		p.out.say("◆ " + s.Condition().Reason)
	default:
		p.out.say(Waiting(ctx, p.run, s))
	}
	return true
}

// printNews prints the visits and notices that are new in a snapshot.
func (p *Printer) printNews(ctx context.Context, s engine.Snapshot) {
	if s.Seq < p.seq {
		return
	}
	p.id, p.seq = s.ID, s.Seq
	for {
		if !p.begun {
			p.printNotices(s, p.next)
			p.endSubloop(ctx, s)
		}
		if p.next == len(s.Visits) || !p.printVisit(s, s.Visits[p.next]) {
			break
		}
		p.next, p.begun, p.offset = p.next+1, false, 0
		clear(p.branches)
	}
	p.printNotices(s, len(s.Visits))
}

func (p *Printer) printNotices(s engine.Snapshot, visits int) {
	for ; p.only == "" && p.notices < len(s.Notices) && s.Notices[p.notices].After <= visits; p.notices++ {
		switch n := s.Notices[p.notices]; n.Kind {
		case engine.NoticePark:
		case engine.NoticeChild:
			p.out.say(p.childLine(n))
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
	case p.only != "" && v.Node != p.only, p.only == "" && v.Parent > 0 && v.Child == 0:
		return true
	case p.only == "" && isRoutine(v):
		return ended
	case v.Kind == loop.Subloop:
		p.beginSubloop(v)
		return true
	case v.Kind == loop.Each && v.Item != nil:
		p.out.say(fmt.Sprintf("≡ %s %s", v.Node, v.Item))
		return true
	case ended && v.Kind == loop.If, v.WasSkipped():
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
	if s.Phase() == engine.AtChildren {
		return fmt.Sprint(s.Phase(), s.Seq, s.Driven)
	}
	return fmt.Sprint(s.Phase(), len(s.History), len(s.Visits), len(s.Pending()))
}
