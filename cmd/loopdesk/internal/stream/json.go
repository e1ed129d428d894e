package stream

import (
	"encoding/json"
	"io"

	"github.com/loopdesk/loopdesk/engine"
)

// JSONPrinter prints the rows of a run's transcripts, one JSON object a line. Each row is printed once, when it is whole.
type JSONPrinter struct {
	out    *json.Encoder
	run    *engine.Run
	only   string
	visits map[int]*jsonVisit // by index; nil once a visit is printed whole
}

type jsonVisit struct {
	rows    *engine.Transcript
	next    int   // the first row that has not been looked at
	waiting []int // the rows that may still change
}

type jsonRow struct {
	Visit int    `json:"visit"`
	Node  string `json:"node"`
	Row   int    `json:"row"`
	engine.TranscriptEntry
}

// NewJSON returns a printer of the whole run, or of one node's visits if node is not empty.
func NewJSON(w io.Writer, r *engine.Run, node string) *JSONPrinter {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return &JSONPrinter{out: out, run: r, only: node, visits: map[int]*jsonVisit{}}
}

// Print prints the rows that have become whole. With last, it also prints the others as they stand.
func (p *JSONPrinter) Print(s engine.Snapshot, last bool) error {
	for _, v := range s.Visits {
		visit, seen := p.visits[v.Index]
		if p.only != "" && v.Node != p.only || seen && visit == nil {
			continue
		}
		if !seen {
			visit = &jsonVisit{rows: p.run.Transcript(v)}
			p.visits[v.Index] = visit
		}
		all := last || !v.EndedAt.IsZero()
		if err := p.printVisit(v, visit, all, s.Driven && v.EndedAt.IsZero()); err != nil {
			return err
		}
		if all {
			visit.rows.Close()
			p.visits[v.Index] = nil
		}
	}
	return nil
}

func (p *JSONPrinter) printVisit(v *engine.Visit, visit *jsonVisit, all, atWork bool) error {
	if _, err := visit.rows.Refresh(); err != nil {
		return err
	}
	for ; visit.next < visit.rows.Len(); visit.next++ {
		visit.waiting = append(visit.waiting, visit.next)
	}
	var waiting []int
	for _, i := range visit.waiting {
		e, err := visit.rows.Row(i)
		if err != nil {
			return err
		}
		if all && !atWork && e.State == engine.StateRunning { // Its driver was killed.
			e.State = engine.StateStopped
		}
		// Text that comes in pieces has an ID, and grows until another row begins.
		grows := (e.Kind == engine.EntryText || e.Kind == engine.EntryThought) && e.ID != "" && i == visit.rows.Len()-1
		if !all && (grows || e.State == engine.StateRunning) {
			waiting = append(waiting, i)
		} else if err := p.out.Encode(jsonRow{Visit: v.Index, Node: v.Node, Row: i, TranscriptEntry: e}); err != nil {
			return err
		}
	}
	visit.waiting = waiting
	return nil
}
