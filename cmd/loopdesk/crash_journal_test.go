package main

import (
	"cmp"
	"encoding/json"
	"strings"
)

// crashJournal is what a journal holds, read without the engine.
type crashJournal struct {
	visits   []journaledVisit
	messages []journaledMessage
	requests []journaledRequest
	said     map[string]int // how often each note, answer or message was recorded
}

// span is the records that began and ended something. closed is zero if nothing ended it.
type span struct{ opened, closed int }

// openAt reports whether the span had begun and not ended when the journal had that many records.
func (s span) openAt(records int) bool {
	return s.opened <= records && (records < s.closed || s.closed == 0)
}

type journaledVisit struct {
	span
	node, kind    string
	number, tries int
	thread        string // the conversation of its last call
	decision      journaledDecision
}

type journaledDecision struct {
	Approved     bool
	Choice, Note string
	Values       map[string]string
}

// journaledMessage is open while it is queued.
type journaledMessage struct {
	span
	text        string
	deliveredTo []int // visits
}

// journaledRequest is open while it waits for a reply.
type journaledRequest struct {
	span
	text    string
	visit   int
	replies []string // each is --allow or --deny
}

type journaledEvent struct {
	Opened        *struct{ Node, Kind string }
	Tried, Closed *struct {
		Visit int
		Wait  *struct{}
		Call  struct{ Thread string }
	}
	Decided         *journaledDecision
	Answered        *struct{ Answer string }
	Said, Requested *struct {
		Text  string
		Visit int
	}
	Delivered *struct{ Message, Visit int }
	Replied   *struct {
		Request int
		Allow   bool
	}
	Withdrawn int
}

func (c *crash) readJournal(folder string) *crashJournal {
	j := &crashJournal{said: map[string]int{}}
	for line := range strings.Lines(c.read(folder + "/events.ndjson")) {
		var record struct {
			Seq    int
			Events []journaledEvent
		}
		c.must(json.Unmarshal([]byte(line), &record))
		for _, e := range record.Events {
			j.addToVisits(record.Seq, e)
			j.addToTalk(record.Seq, e)
		}
	}
	return j
}

func (j *crashJournal) addToVisits(record int, e journaledEvent) {
	switch {
	case e.Opened != nil:
		opened := journaledVisit{span: span{opened: record}, node: e.Opened.Node, kind: e.Opened.Kind, number: 1}
		for _, v := range j.visits {
			if v.node == opened.node {
				opened.number++
			}
		}
		j.visits = append(j.visits, opened)
	case e.Tried != nil:
		v := &j.visits[e.Tried.Visit-1]
		v.thread = e.Tried.Call.Thread
		if e.Tried.Wait != nil { // One with no wait counts what a killed call spent, or keeps the visit open for a message.
			v.tries++
		}
	case e.Closed != nil:
		v := &j.visits[e.Closed.Visit-1]
		v.closed, v.thread = record, cmp.Or(e.Closed.Call.Thread, v.thread)
	case e.Decided != nil:
		j.visits[len(j.visits)-1].decision = *e.Decided
		j.said[e.Decided.Note]++
	case e.Answered != nil:
		j.said[e.Answered.Answer]++
	}
}

func (j *crashJournal) addToTalk(record int, e journaledEvent) {
	switch {
	case e.Said != nil:
		j.messages = append(j.messages, journaledMessage{span: span{opened: record}, text: e.Said.Text})
		j.said[e.Said.Text]++
	case e.Delivered != nil:
		m := &j.messages[e.Delivered.Message-1]
		m.closed, m.deliveredTo = record, append(m.deliveredTo, e.Delivered.Visit)
	case e.Requested != nil:
		j.requests = append(j.requests, journaledRequest{span: span{opened: record}, text: e.Requested.Text, visit: e.Requested.Visit})
	case e.Replied != nil:
		q, reply := &j.requests[e.Replied.Request-1], "--deny"
		if e.Replied.Allow {
			reply = "--allow"
		}
		q.closed, q.replies = record, append(q.replies, reply)
	case e.Withdrawn != 0:
		j.requests[e.Withdrawn-1].closed = record
	case e.Tried != nil: // A request ends with its call.
		for i, q := range j.requests {
			if q.visit == e.Tried.Visit && q.closed == 0 {
				j.requests[i].closed = record
			}
		}
	}
}

// countKills adds to counts what each kill fell on: the types of the visits that were open or in the latest record,
// a queued message and a waiting request.
func (j *crashJournal) countKills(kills []int, counts map[string]int) {
	for _, records := range kills {
		hit := map[string]bool{}
		for _, v := range j.visits {
			hit[v.kind] = hit[v.kind] || v.openAt(records) || v.opened == records
		}
		for _, m := range j.messages {
			hit["message"] = hit["message"] || m.openAt(records)
		}
		for _, q := range j.requests {
			hit["request"] = hit["request"] || q.openAt(records)
		}
		for what, wasHit := range hit {
			if wasHit {
				counts[what]++
			}
		}
	}
}
