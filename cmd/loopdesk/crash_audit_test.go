package main

import (
	"os/exec"
	"slices"
	"strings"
)

func (c *crash) auditPath(j *crashJournal, want string) {
	var path []string
	for _, v := range j.visits {
		path = append(path, v.node)
	}
	if got := strings.Join(path, " "); got != want {
		c.Errorf("the path is\n%s, want\n%s", got, want)
	}
}

// auditMoves wants every acknowledged note, answer and message in the journal once, and no gate passed but by a move that was meant for it.
func (c *crash) auditMoves(j *crashJournal) {
	for i, v := range j.visits {
		if v.kind == "gate" && !slices.ContainsFunc(c.moves, func(m humanMove) bool { return m.words == v.decision.Note && m.visit == i+1 }) {
			c.Errorf("%+v was passed with no decision meant for it", v)
		}
	}
	for _, m := range c.moves {
		if n := j.said[m.words]; m.args[0] != "reply" && (n > 1 || n == 0 && m.acknowledged || n == 1 && !m.acknowledged && !m.killed) {
			c.Errorf("%+v is in the journal %d times", m, n)
		}
	}
}

// auditEnd wants the run to have ended well, and to have left no process.
func (c *crash) auditEnd() {
	c.auditProcesses()
	if summary := c.read("run/summary.json"); !strings.Contains(summary, `"exit_status": "ok"`) {
		c.Errorf("the summary is %s", summary)
	}
}

func (c *crash) auditProcesses() {
	eventually(c, "the run's processes to end", func() bool {
		all, err := exec.Command("ps", "-A", "-ww", "-o", "args=").Output()
		return err == nil && !strings.Contains(string(all), c.dir+"/")
	})
}
