package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	routesCrashLoop = "routes.loop.yaml"
	routeRounds     = 4
)

func TestKillsChangeNoChoiceConditionOrChild(t *testing.T) {
	repeatCrashes(t, func(c *crash, _ int) {
		c.newRun(routesCrashLoop)
		c.write("calls", "")
		c.playToEnd(killAim{most: 5, delay: 20 * time.Millisecond, inChildren: true}, c.attend(c.chooseRouteMove))
		j := c.readJournal("run")
		path, work, children := c.expectedRoute(j)
		c.auditPath(j, path)
		c.auditMoves(j)
		c.auditWork(work)
		if got := c.children(); len(got) != children {
			c.Errorf("the children are %q, want %d", got, children)
		}
		c.auditEnd()
	})
}

// chooseRouteMove makes any of the gate's choices, with any depth. Its note is its tag too.
func (c *crash) chooseRouteMove(s engine.Snapshot, words string) humanMove {
	if s.Phase() != engine.AtGate {
		return humanMove{}
	}
	decision := []string{"approved", "approved", "unchecked", "rejected"}[c.moveRandom.IntN(4)]
	depth := []string{"quick", "deep"}[c.moveRandom.IntN(2)]
	return gateMove("pick", decision, words, "--set", "tag="+words, "--set", "depth="+depth)
}

// expectedRoute works out what the run must have done. It takes from the journal only which move decided each gate.
func (c *crash) expectedRoute(j *crashJournal) (path string, work []string, children int) {
	gates := slices.DeleteFunc(slices.Clone(j.visits), func(v journaledVisit) bool { return v.kind != "gate" })
	if len(gates) != routeRounds {
		c.Fatalf("the gate had %d visits, want %d", len(gates), routeRounds)
	}
	for _, gate := range gates {
		tag := gate.decision.Note
		i := slices.IndexFunc(c.moves, func(m humanMove) bool { return m.words == tag })
		if i < 0 {
			c.Fatalf("no move decided %+v", gate)
		}
		chose := func(arg string) bool { return slices.Contains(c.moves[i].args, arg) }
		path += "rounds pick "
		if chose("rejected") {
			continue
		}
		if chose("approved") {
			// A branch that is skipped has a visit too, but does no work.
			path, work = path+"checks always if-deep ", append(work, "always "+tag)
			if chose("depth=deep") {
				work = append(work, "if-deep "+tag)
			}
		}
		if chose("depth=deep") {
			path, children = path+"deep two after-two ", children+2
			work = append(work, "child "+tag+"-x", "child "+tag+"-y", fmt.Sprintf("after-two %[1]s-x,%[1]s-y", tag))
		} else {
			path, children = path+"deep one after-one ", children+1
			work = append(work, "child "+tag, "after-one "+tag)
		}
	}
	return path + "rounds done", work, children
}

// auditWork wants exactly this work done, each piece by one visit, and only while that visit was open.
func (c *crash) auditWork(want []string) {
	doneBy := map[string]string{}
	for line := range strings.Lines(c.read("calls")) {
		var run, node, words string
		var records int
		// A stand-in that is ended while it counts the records leaves a line without the count.
		if _, err := fmt.Sscan(line, &run, &node, &words, &records); err != nil {
			continue
		}
		i := slices.IndexFunc(c.readJournal(run).visits, func(v journaledVisit) bool { return v.node == node && v.openAt(records) })
		work, visit := node+" "+words, fmt.Sprint(run, " ", i)
		if earlier, repeated := doneBy[work]; i < 0 || repeated && earlier != visit {
			c.Errorf("this work was done outside its visit: %s", line)
		}
		doneBy[work] = visit
	}
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(doneBy)); !slices.Equal(got, want) {
		c.Errorf("the work was\n%q, want\n%q", got, want)
	}
}
