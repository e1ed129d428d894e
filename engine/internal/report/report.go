// Package report sums up what runs did, as data, as Markdown and as the lines that close a run in a shell.
// It reads no file and calls no program.
package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
)

// Report sums up one run, or the runs since a time.
type Report struct {
	Since      time.Time     `json:"since,omitzero"`
	Needs      []status.Need `json:"needs"` // Needs are those of all runs, however old, oldest first.
	Runs       []Run         `json:"runs"`  // Runs are in the order in which to look at them. Children are part of their parent.
	Unreadable []Unreadable  `json:"unreadable"`
	Older      int           `json:"older"` // Older counts the runs that were left out because nothing has happened in them since.
	Totals     Totals        `json:"totals"`

	single bool
}

// Run sums up a run with its children.
type Run struct {
	ID        string           `json:"id"`
	Dir       string           `json:"dir"`
	Ref       string           `json:"-"` // Ref names the run on a command line, and is quoted for it.
	Loop      string           `json:"loop"`
	Input     string           `json:"input,omitempty"`
	ForkOf    string           `json:"fork_of,omitempty"`
	Condition status.Condition `json:"status"`
	StartedAt time.Time        `json:"started_at"`
	Visits    int              `json:"visits"`
	Spend
	// Seconds is the time from the start to the end, or to where the run stands now.
	Seconds float64 `json:"seconds"`

	Done       []Item `json:"done"`
	GivenUp    []Item `json:"given_up"`
	Unfinished []Item `json:"unfinished"`  // Unfinished items were begun, and are not over.
	NotStarted int    `json:"not_started"` // NotStarted counts the items that the run has not reached.
	Denied     []Note `json:"denied"`
	Warnings   []Note `json:"warnings"`

	Steps   []Step            `json:"steps"`
	Outputs map[string]string `json:"outputs,omitempty"`
	Answer  string            `json:"answer,omitempty"`  // Answer is what an agent said last, in a run without items.
	Failure *Failure          `json:"failure,omitempty"` // Failure is set if the run did not end well, and its latest call failed.

	Work Work            `json:"work"`
	Next []status.Choice `json:"next"` // Next are the commands to see, land and remove the work, as far as they apply.
}

// Spend is what calls have used. A fork's leaves out what it took over, so that a sum counts nothing twice.
type Spend struct {
	CostUSD          float64 `json:"cost_usd"`
	CostUnknown      bool    `json:"cost_unknown"` // CostUnknown is set if the true cost may be more.
	Tokens           int64   `json:"tokens"`
	TokensIncomplete bool    `json:"tokens_incomplete"`
	CallSeconds      float64 `json:"call_seconds"`
	TimeIncomplete   bool    `json:"time_incomplete"` // TimeIncomplete is set if a call is under way, or its end was never recorded.
}

// Item is an item of a list, a child, or an attempt that was reverted.
type Item struct {
	Title   string `json:"title"`
	Reason  string `json:"reason,omitempty"`
	Run     string `json:"run,omitempty"`     // Run is the id of its child run.
	Branch  string `json:"branch,omitempty"`  // Branch holds its work, if that was not merged.
	Command string `json:"command,omitempty"` // Command brings back an attempt that was reverted.
}

// Note is a warning or a denial, with how often it came.
type Note struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

// Step sums up the visits of a node that calls a command or an agent, or of a gate.
type Step struct {
	Node     string `json:"node"`
	Visits   int    `json:"visits"`
	Failures int    `json:"failures"`
	Last     string `json:"last"` // Last says how the latest visit went.
}

// Failure is the end of what a failed call printed.
type Failure struct {
	Node   string `json:"node"`
	Output string `json:"output"`
}

// Unreadable is a run that could not be read.
type Unreadable struct {
	ID    string `json:"id"`
	Error string `json:"error"`
}

// Totals sums up the runs of a report.
type Totals struct {
	Runs     int            `json:"runs"`
	Statuses map[string]int `json:"statuses"` // Statuses counts the runs by the label of their status.
	Done     int            `json:"done"`
	GivenUp  int            `json:"given_up"`
	ToLand   int            `json:"to_land"` // ToLand counts the runs with work that has not landed.
	Spend
}

// OfOne returns the report of a single run.
func OfOne(run Run, needs []status.Need) Report {
	r := OfMany(time.Time{}, []Run{run}, needs)
	r.single = true
	return r
}

// OfMany returns the report of the runs since a time. Runs that are equally urgent keep their order.
func OfMany(since time.Time, runs []Run, needs []status.Need) Report {
	runs = append([]Run{}, runs...)
	slices.SortStableFunc(runs, func(a, b Run) int { return cmp.Compare(b.urgency(), a.urgency()) })
	return Report{Since: since, Runs: runs, Needs: append([]status.Need{}, needs...), Unreadable: []Unreadable{}, Totals: total(runs)}
}

// nothingToTell is the urgency of a run that one line can tell in full.
const nothingToTell = 0

// urgency is higher for a run that a person should look at sooner.
func (r Run) urgency() int {
	switch {
	case r.Condition.Tone == status.Waiting, r.Condition.Label == status.Interrupted:
		return 5
	case r.Condition.Tone == status.Bad:
		return 4
	case r.Work.ToLand:
		return 3
	case len(r.GivenUp)+len(r.Denied)+len(r.Warnings) > 0:
		return 2
	case r.Condition.Tone == status.Working, len(r.Done)+len(r.Work.Files)+len(r.Outputs) > 0, r.Answer != "":
		return 1
	}
	return nothingToTell
}

func total(runs []Run) Totals {
	t := Totals{Runs: len(runs), Statuses: map[string]int{}}
	for _, r := range runs {
		t.Statuses[r.Condition.Label]++
		t.Done += len(r.Done)
		t.GivenUp += len(r.GivenUp)
		if r.Work.ToLand {
			t.ToLand++
		}
		t.CostUSD += r.CostUSD
		t.Tokens += r.Tokens
		t.CallSeconds += r.CallSeconds
		t.CostUnknown = t.CostUnknown || r.CostUnknown
		t.TokensIncomplete = t.TokensIncomplete || r.TokensIncomplete
		t.TimeIncomplete = t.TimeIncomplete || r.TimeIncomplete
	}
	return t
}

// Usage returns the cost and the tokens in the form that words them.
func (s Spend) Usage() machine.Usage {
	return machine.Usage{CostUSD: s.CostUSD, CostUnknown: s.CostUnknown, InputTokens: s.Tokens, Incomplete: s.TokensIncomplete}
}
