package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	planCrashLoop = "crash.loop.yaml"

	crashItem = " tasks build checks quick flaky untidy keep"
	crashPath = "plan plan sign-off plan sign-off" + crashItem + crashItem + crashItem + " tasks last"
)

// standInCall is a line that a stand-in wrote as it began or ended.
type standInCall struct {
	what, node            string
	number, records       int
	session, thread, item string
}

func TestKillsLoseAndRepeatNoWork(t *testing.T) {
	repeatCrashes(t, func(c *crash, _ int) {
		c.newRun(planCrashLoop)
		c.playToEnd(killAim{most: 3, delay: 20 * time.Millisecond}, c.attend(choosePlanMove))
		c.auditPlan()
	})
}

// choosePlanMove answers the question, rejects the first plan and approves all else.
func choosePlanMove(s engine.Snapshot, words string) humanMove {
	switch {
	case !s.Phase().Waits():
		return humanMove{}
	case s.Phase() == engine.Asking:
		return humanMove{words: words, args: []string{"answer", "--run", "./run", "--id", "Q-1", "--answer", words}}
	case s.At == "sign-off" && s.Latest(s.At).Number == 1:
		return gateMove(s.At, "rejected", words)
	}
	return gateMove(s.At, "approved", words)
}

// auditPlan holds the journal, the stand-ins' lines and the person's moves against each other.
func (c *crash) auditPlan() {
	j, calls := c.readJournal("run"), c.readCalls()
	for _, v := range j.visits {
		if v.kind == "prompt" || v.kind == "command" {
			c.auditCalls(v, calls)
		}
	}
	c.auditPath(j, crashPath)
	c.auditMoves(j)
	c.auditSession(calls)
	c.auditEnd()
}

// auditCalls wants a visit's work done, only while the visit was open, and again only for a journaled try or a kill.
func (c *crash) auditCalls(v journaledVisit, calls []standInCall) {
	count, allowed := map[string]int{}, 1+v.tries
	for _, records := range c.kills {
		if v.openAt(records) {
			allowed++
		}
	}
	for _, call := range calls {
		if call.node != v.node || call.number != v.number {
			continue
		}
		count[call.what]++
		if !v.openAt(call.records) || v.node == "build" && call.item != "abc"[v.number-1:v.number] {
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
