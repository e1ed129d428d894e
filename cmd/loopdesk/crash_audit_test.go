package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

const (
	crashItem = " tasks build checks quick flaky untidy keep"
	crashPath = "plan plan sign-off plan sign-off" + crashItem + crashItem + crashItem + " tasks last"
)

// journaled is a visit as the journal has it, read without the engine.
type journaled struct {
	node, kind     string
	number         int
	opened, closed int // records
	tries          int
	decision       string // the note of the decision that closed it
}

// standInCall is a line that a stand-in wrote as it began or ended.
type standInCall struct {
	what, node            string
	number, records       int
	session, thread, item string
}

// audit holds the journal, the stand-ins' lines and the person's moves against each other.
func (c *crash) audit() {
	visits, said := c.readJournal()
	calls := c.readCalls()
	var path []string
	for i, v := range visits {
		path = append(path, v.node)
		switch v.kind {
		case "prompt", "command":
			c.auditCalls(v, calls)
		case "gate":
			if !slices.ContainsFunc(c.moves, func(m humanMove) bool { return m.words == v.decision && m.visit == i+1 }) {
				c.Errorf("%+v was passed with no decision meant for it", v)
			}
		}
	}
	if got := strings.Join(path, " "); got != crashPath {
		c.Errorf("the path is\n%s, want\n%s", got, crashPath)
	}
	for _, m := range c.moves {
		if n := said[m.words]; n > 1 || n == 0 && (m.acknowledged || !m.killed) {
			c.Errorf("%+v is in the journal %d times", m, n)
		}
	}
	c.auditSession(calls)
	c.auditProcesses()
	if summary := c.read("run/summary.json"); !strings.Contains(summary, `"exit_status": "ok"`) {
		c.Errorf("the summary is %s", summary)
	}
	if c.Failed() {
		c.Logf("kills after the records %v\n%s%s", c.kills, c.read("calls"), c.read("run/events.ndjson"))
	}
}

// auditCalls wants a visit's work done, only while the visit was open, and again only for a journaled try or a kill.
func (c *crash) auditCalls(v journaled, calls []standInCall) {
	open := func(records int) bool { return v.opened <= records && records < v.closed }
	count, allowed := map[string]int{}, 1+v.tries
	for _, records := range c.kills {
		if open(records) {
			allowed++
		}
	}
	for _, call := range calls {
		if call.node != v.node || call.number != v.number {
			continue
		}
		count[call.what]++
		if !open(call.records) || v.node == "build" && call.item != "abc"[v.number-1:v.number] {
			c.Errorf("%+v does not belong to %+v", call, v)
		}
	}
	if count["ended"] == 0 || count["began"] > allowed {
		c.Errorf("%+v had the calls %v, want one to end and at most %d to begin", v, count, allowed)
	}
	if fails := v.node == "build" || v.node == "flaky"; fails != (v.tries == 1) {
		c.Errorf("%+v has the wrong number of tries", v)
	}
}

// auditSession wants every later call of the agent to go on with the thread of the first visit's last call.
func (c *crash) auditSession(calls []standInCall) {
	thread := ""
	for _, call := range calls {
		if call.node == "plan" && call.number == 1 {
			thread = call.thread
		} else if call.session != "none" && call.session != thread {
			c.Errorf("%+v left the thread %s", call, thread)
		}
	}
}

func (c *crash) readCalls() (calls []standInCall) {
	for line := range strings.Lines(c.read("calls")) {
		var s standInCall
		// A stand-in that is ended while it counts the records leaves no line or one without the count.
		if _, err := fmt.Sscan(line, &s.what, &s.node, &s.number, &s.records, &s.session, &s.thread, &s.item); err == nil {
			calls = append(calls, s)
		}
	}
	return calls
}

// readJournal returns the visits, and how often each note or answer was recorded.
func (c *crash) readJournal() (visits []journaled, said map[string]int) {
	said, numbers := map[string]int{}, map[string]int{}
	for line := range strings.Lines(c.read("run/events.ndjson")) {
		var record struct {
			Seq    int
			Events []struct {
				Opened        *struct{ Node, Kind string }
				Tried, Closed *struct {
					Visit int
					Wait  *struct{}
				}
				Decided  *struct{ Note string }
				Answered *struct{ Answer string }
			}
		}
		c.must(json.Unmarshal([]byte(line), &record))
		for _, e := range record.Events {
			switch {
			case e.Opened != nil:
				numbers[e.Opened.Node]++
				visits = append(visits, journaled{node: e.Opened.Node, kind: e.Opened.Kind, number: numbers[e.Opened.Node], opened: record.Seq})
			case e.Tried != nil && e.Tried.Wait != nil: // One with no wait only counts what a killed call spent.
				visits[e.Tried.Visit-1].tries++
			case e.Closed != nil:
				visits[e.Closed.Visit-1].closed = record.Seq
			case e.Decided != nil:
				visits[len(visits)-1].decision = e.Decided.Note
				said[e.Decided.Note]++
			case e.Answered != nil:
				said[e.Answered.Answer]++
			}
		}
	}
	return visits, said
}

func (c *crash) auditProcesses() {
	eventually(c, "the run's processes to end", func() bool {
		all, err := exec.Command("ps", "-A", "-ww", "-o", "args=").Output()
		return err == nil && !strings.Contains(string(all), c.dir+"/")
	})
}
