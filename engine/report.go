package engine

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/report"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// These types say what runs did.
type (
	// Report sums up one run, or the runs since a time. Its Markdown method returns it for a person to read.
	Report = report.Report
	// RunSummary sums up a run with its children, and has the next steps. Its Closing method returns it as plain lines.
	RunSummary = report.Run
)

// Summary sums up the run as it stands in s. It calls no agent. What it cannot read, it names in the summary.
func (r *Run) Summary(ctx context.Context, s Snapshot) RunSummary {
	return r.summary(ctx, s, func(id string) (*State, error) {
		child, err := r.childRuns(DriveOptions{}).open(id)
		if child == nil {
			return nil, cmp.Or(err, fs.ErrNotExist)
		}
		l := child.listing()
		return l.Snapshot.State, l.Err
	})
}

// Report returns the report of the run as it stands in s: its summary and its needs.
func (r *Run) Report(ctx context.Context, s Snapshot) Report {
	summary := r.Summary(ctx, s)
	needs, err := r.Needs(ctx, s)
	if err != nil {
		summary.Warnings = append(summary.Warnings, report.Note{Text: "its needs cannot all be read: " + err.Error(), Count: 1})
	}
	return report.OfOne(summary, needs)
}

// ReportSince returns the report of the runs in runsDir that are at work or have made a move since a time, and the needs of all runs.
// An empty runsDir is DefaultRunsDir, and the zero time takes every run. A run that cannot be read is listed, and is no error.
func ReportSince(ctx context.Context, runsDir string, since time.Time) (Report, error) {
	listings, err := List(runsDir)
	if err != nil {
		return Report{}, err
	}
	byID := map[string]Listing{}
	for _, l := range listings {
		byID[filepath.Base(l.Dir)] = l
	}
	var needs []Need
	var recent []Listing
	unreadable, older := []report.Unreadable{}, 0
	for _, l := range listings {
		own, err := l.needs(ctx, runsDir)
		needs = append(needs, own...)
		if err != nil {
			unreadable = append(unreadable, report.Unreadable{ID: filepath.Base(l.Dir), Error: err.Error()})
		}
		switch s := l.Snapshot; {
		case l.Err != nil, s.Parent != nil && byID[s.Parent.Run].Snapshot.State != nil:
		case s.UpdatedAt.Before(since) && s.Condition().Tone != ToneWorking:
			older++
		default:
			recent = append(recent, l)
		}
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return a.Since.Compare(b.Since) })
	all := report.OfMany(since, summarizeListed(ctx, recent, byID), needs)
	all.Unreadable, all.Older = unreadable, older
	return all, ctx.Err()
}

// summarizeListed sums up several runs at a time, since each may have to wait for git.
func summarizeListed(ctx context.Context, listings []Listing, byID map[string]Listing) []RunSummary {
	readChild := func(id string) (*State, error) {
		l, listed := byID[id]
		if !listed {
			return nil, fs.ErrNotExist
		}
		return l.Snapshot.State, l.Err
	}
	summaries, step := make([]RunSummary, len(listings)), runtime.GOMAXPROCS(0)
	var readers sync.WaitGroup
	for first := range step {
		readers.Go(func() {
			for i := first; i < len(listings); i += step {
				r, _ := newRun(listings[i].Dir) // Only a relative path can fail, and that of a readable run is absolute.
				summaries[i] = r.summary(ctx, listings[i].Snapshot, readChild)
			}
		})
	}
	readers.Wait()
	return summaries
}

// summary needs no Loop in s.
func (r *Run) summary(ctx context.Context, s Snapshot, readChild report.ReadChild) RunSummary {
	summary := report.Describe(s.State, s.Condition(), readChild, time.Now())
	summary.Dir, summary.Ref = r.Dir(), status.Quote(r.shortName())
	if summary.ItemsText() == "" {
		summary.Answer = r.lastAnswer(s)
	}
	if summary.Condition.Tone == ToneBad || s.Phase() == Parked {
		summary.Failure = r.lastFailure(s)
	}
	summary.Work = r.describeWork(ctx, s)
	summary.Next = nextSteps(summary, s)
	return summary
}

// lastAnswer returns what the latest agent that finished its turn said, or nothing if that cannot be read.
func (r *Run) lastAnswer(s Snapshot) string {
	for _, v := range slices.Backward(s.Visits) {
		if v.Kind == loop.Prompt && v.Launched() && !v.EndedAt.IsZero() && !v.Failed() && v.Outcome != Cancelled && v.Outcome != Skipped {
			answer, _ := r.Stdout(v)
			return strings.TrimSpace(answer)
		}
	}
	return ""
}

// lastFailure returns the end of the output of the run's latest call, if that failed and printed anything.
// Of a parallel, it takes the last branch that failed.
func (r *Run) lastFailure(s Snapshot) *report.Failure {
	const mostBytes = 4 << 10
	for _, v := range slices.Backward(s.Visits) {
		if !v.Launched() || v == machine.FinallyVisit(s.State) || v.Parent > 0 && v.Child == 0 && !v.Failed() && s.Visit(v.Parent).Failed() {
			continue
		} else if !v.Failed() {
			return nil
		}
		data, _ := store.Tail(r.LogPath(v), mostBytes) // Without its log, the report only says less.
		colours := regexp.MustCompile(`\x1b\[[0-9;:]*m`)
		if output := strings.TrimSpace(colours.ReplaceAllString(document.Text(data), "")); output != "" {
			return &report.Failure{Node: v.Node, Output: output}
		}
		return nil
	}
	return nil
}

// shortName returns the run's id if a command in the current directory finds the run by it, or else its folder.
func (r *Run) shortName() string {
	id := filepath.Base(r.Dir())
	if sameFile(filepath.Join(DefaultRunsDir, id), r.Dir()) && !strings.HasPrefix(id, "-") && !isRunFolder(id) {
		return id
	}
	return r.Dir()
}
