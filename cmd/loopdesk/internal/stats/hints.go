package stats

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Hint points at a node that is worth a look.
type Hint struct {
	Node string `json:"node"`
	Kind string `json:"kind"` // Kind is failures, cost, time, uneven or unvisited.
	Text string `json:"text"`
}

// These thresholds keep a hint from being given on too little evidence.
const (
	fewestFailures = 2
	fewestRuns     = 5  // before a node that is never visited is worth a word
	fewestVisits   = 3  // before a median means anything
	unevenFactor   = 5  // how many times the median the worst visit must take
	fewestSeconds  = 10 // less time than this is not worth saving
)

// hints returns at most one hint of each kind.
func hints(rows []Row, runs int) []Hint {
	// A parallel's figures repeat those of its branches, and a node that is gone cannot be improved.
	rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Gone || r.Type == loop.Parallel })
	all := []Hint{}
	if len(rows) == 0 {
		return all
	}
	add := func(r Row, kind, format string, values ...any) {
		all = append(all, Hint{Node: r.Node, Kind: kind, Text: r.Node + " " + fmt.Sprintf(format, values...)})
	}
	if r, _ := largest(rows, func(r Row) float64 { return float64(r.Failures) }); r.Failures >= fewestFailures {
		verb, advice := failureWords(r.Type)
		add(r, "failures", "%s in %d of %d visits. %s", verb, r.Failures, r.Visits, advice)
	}
	if r, sum := largest(rows, func(r Row) float64 { return r.CostUSD }); sum > 0 {
		add(r, "cost", "costs the most: %s, or %d%% of the known cost. Try a cheaper model, a shorter prompt or a lower max_visits.", r.cost(), percent(r.CostUSD, sum))
	}
	if r, sum := largest(rows, Row.typicalSeconds); sum >= fewestSeconds {
		add(r, "time", "takes the most time: about %d%% of it, at %s a visit.", percent(r.typicalSeconds(), sum), seconds(r.MedianSeconds))
	}
	if r, _ := largest(rows, Row.secondsOverMedian); r.secondsOverMedian() >= fewestSeconds {
		add(r, "uneven", "usually takes %s, but once took %s. A timeout would cut such a visit short.", seconds(r.MedianSeconds), seconds(r.WorstSeconds))
	}
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.Visits == 0 }); i >= 0 && runs >= fewestRuns {
		add(rows[i], "unvisited", "was not visited in %d runs. If it is needed, try it with a loop test.", runs)
	}
	return all
}

// largest returns the row with the largest value, and the sum of all values.
func largest(rows []Row, value func(Row) float64) (row Row, sum float64) {
	for _, r := range rows {
		sum += value(r)
	}
	return slices.MaxFunc(rows, func(a, b Row) int { return cmp.Compare(value(a), value(b)) }), sum
}

func (r Row) typicalSeconds() float64 { return r.MedianSeconds * float64(r.Visits) }

// secondsOverMedian returns how much longer the worst visit took than a usual one, or zero if it does not stand out.
func (r Row) secondsOverMedian() float64 {
	if r.Visits < fewestVisits || r.WorstSeconds < unevenFactor*r.MedianSeconds {
		return 0
	}
	return r.WorstSeconds - r.MedianSeconds
}

func failureWords(kind loop.Kind) (verb, advice string) {
	switch kind {
	case loop.Gate:
		return "was rejected", "Put what you keep asking for into the prompt before it."
	case loop.Command:
		return "failed", "If it checks an agent's work, tell that agent what it checks."
	case loop.Subloop:
		return "failed", "Run stats on the loop of its children."
	default:
		return "failed", "Its logs say why: loopdesk logs RUN NODE."
	}
}
