package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	talkCrashLoop = "talk.loop.yaml"

	talkRound = "rounds draft build "
	talkPath  = talkRound + talkRound + talkRound + "rounds report done"

	// messagesPerVisit is a limit, because each message can keep its visit open for another turn.
	messagesPerVisit = 3
)

func TestKillsLoseNoMessageAndAllowNoTool(t *testing.T) {
	repeatCrashes(t, func(c *crash, _ int) {
		c.newRun(talkCrashLoop)
		c.write("heard", "")
		c.write("tools", "")
		// A live call needs several records from one driver: its session, its request and the reply.
		c.playToEnd(killAim{most: 5, delay: 20 * time.Millisecond}, c.attend(c.chooseTalkMove))
		j := c.readJournal("run")
		c.auditPath(j, talkPath)
		c.auditMoves(j)
		c.auditMessages(j)
		c.auditReplies(j)
		c.auditTools(j)
		c.auditEnd()
	})
}

// chooseTalkMove sends messages, some of which interrupt, and allows or denies each request.
func (c *crash) chooseTalkMove(s engine.Snapshot, words string) humanMove {
	sent := 0
	for _, m := range c.moves {
		if m.visit == len(s.Visits) && m.args[0] == "say" {
			sent++
		}
	}
	switch {
	case s.End == nil && sent < messagesPerVisit && c.moveRandom.IntN(6) == 0:
		return humanMove{words: words, args: []string{"say", "./run", words, "--now=" + strconv.FormatBool(c.moveRandom.IntN(3) == 0)}}
	case len(s.Requests) > 0:
		q := s.Requests[0]
		reply := [][]string{{"--allow"}, {"--allow", "--always"}, {"--deny"}, {"--deny", "--note", "Not that one"}}[c.moveRandom.IntN(4)]
		return humanMove{words: q.Text, args: append([]string{"reply", "./run", "--id", strconv.Itoa(q.ID)}, reply...)}
	}
	return humanMove{}
}

// auditMessages wants each message to have reached the conversation that finished its visit.
// Only one that came during the last prompt or later may still be queued, and then the run must warn of it.
func (c *crash) auditMessages(j *crashJournal) {
	heard := slices.Collect(strings.Lines(c.read("heard")))
	lastPrompt := j.visits[slices.IndexFunc(j.visits, func(v journaledVisit) bool { return v.node == "report" })]
	for _, m := range j.messages {
		switch len(m.deliveredTo) {
		case 0:
			if m.opened < lastPrompt.opened || !strings.Contains(c.read("run/summary.json"), "never delivered: "+m.text) {
				c.Errorf("%+v was not delivered, or the run does not warn of it", m)
			}
		case 1:
			v := j.visits[m.deliveredTo[0]-1]
			if !slices.ContainsFunc(heard, func(line string) bool { return strings.HasPrefix(line, v.thread+" ") && strings.Contains(line, m.text) }) {
				c.Errorf("%+v counts as delivered, but the conversation of %+v never had it", m, v)
			}
		default:
			c.Errorf("%+v was delivered more than once", m)
		}
	}
}

// auditReplies wants every acknowledged reply in the journal, and no reply there that the person did not give to that very request.
func (c *crash) auditReplies(j *crashJournal) {
	for _, q := range j.requests {
		given := false
		for _, m := range c.moves {
			if m.words != q.text {
				continue
			}
			recorded := len(q.replies) == 1 && slices.Contains(m.args, q.replies[0])
			given = given || recorded && (m.acknowledged || m.killed)
			if m.acknowledged && !recorded {
				c.Errorf("%+v was acknowledged, but the journal has %+v", m, q)
			}
		}
		if len(q.replies) > 0 && !given || q.closed == 0 {
			c.Errorf("%+v has a reply that nobody gave, or still waits", q)
		}
	}
}

// auditTools wants each tool that the live agent ran to have been allowed, and to have run once. Every round needs one.
func (c *crash) auditTools(j *crashJournal) {
	tools := strings.Fields(c.read("tools"))
	if len(tools) < strings.Count(talkPath, "build") {
		c.Errorf("only the tools %q ran", tools)
	}
	for i, tool := range tools {
		allowed := func(q journaledRequest) bool { return q.text == tool && slices.Equal(q.replies, []string{"--allow"}) }
		if !slices.ContainsFunc(j.requests, allowed) || slices.Contains(tools[:i], tool) {
			c.Errorf("%s ran twice, or without a reply that allowed it", tool)
		}
	}
}
