package call

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// launchNote is written just before an agent is launched. If the journal has
// counted no call since, the driver was killed, and the note says where to find what the call spent.
type launchNote struct {
	Visit       int             `json:"visit"`   // zero for a call that belongs to no visit
	Counted     int             `json:"counted"` // how many such calls the journal held
	Files       string          `json:"files"`   // the call's files in the run folder, without their extensions
	Agent       string          `json:"agent"`
	Dir         string          `json:"dir"`
	SessionName string          `json:"sessionName,omitempty"`
	Session     machine.Session `json:"session"` // as it was before the call
	Live        bool            `json:"live,omitempty"`
	Known       string          `json:"known,omitempty"` // the id that the journal had for the session, resumed or not
}

// notePath returns the file of the latest note for a node. The supervisor has one for its check, and one for a prompt to a session.
func notePath(folder store.Folder, visit int, node string, hasSession bool) string {
	switch {
	case visit > 0:
		return folder.Private("launched-" + store.Sum([]byte(node))[:16])
	case hasSession:
		return folder.Private("launched-inject")
	}
	return folder.Private("launched-supervisor")
}

func (p *Plan) notePath() string {
	return notePath(p.folder, p.visit.Index, p.visit.Node, p.node.Session != "")
}

// noteLaunch moves an earlier attempt's stream aside, and writes the note of this one.
func (p *Plan) noteLaunch() error {
	files, relErr := filepath.Rel(string(p.folder), p.basePath)
	data, jsonErr := json.Marshal(launchNote{
		Visit: p.visit.Index, Counted: p.visit.Calls, Files: files, Agent: p.agent.Agent.Name, Dir: p.spec.Dir,
		SessionName: p.node.Session, Session: p.agent.Session, Live: p.agent.Live, Known: p.knownSession,
	})
	if err := errors.Join(relErr, jsonErr, agent.KeepRaw(p.agent.RawPath)); err != nil {
		return err
	}
	return store.Write(p.notePath(), data)
}

// Recover returns the events that count the agent calls which a killed driver left out of the journal.
// Their processes must have ended. Once the events are recorded, it returns none.
func Recover(folder store.Folder, l *loop.Loop, s *machine.State) []machine.Event {
	var events []machine.Event
	for _, v := range s.Open() {
		if v.Kind != loop.Prompt {
			continue
		}
		if c, found := recoverCall(folder, l, s, notePath(folder, v.Index, v.Node, false), v.Index, v.Calls); found {
			events = append(events, machine.Event{Tried: &machine.Tried{Visit: v.Index, Call: c, Finished: c.Exit == 0}})
		}
	}
	for _, hasSession := range []bool{false, true} {
		if c, found := recoverCall(folder, l, s, notePath(folder, 0, "", hasSession), 0, machine.CallsWithoutVisit(s)); found {
			events = append(events, machine.Event{Spent: &c})
		}
	}
	return events
}

// recoverCall returns the call that a note describes, unless the journal holds it.
func recoverCall(folder store.Folder, l *loop.Loop, s *machine.State, path string, visit, counted int) (machine.Call, bool) {
	var note launchNote
	data, readErr := os.ReadFile(path)
	info, statErr := os.Stat(path)
	// A note that is cut short was being written, so nothing was launched.
	if readErr != nil || statErr != nil || json.Unmarshal(data, &note) != nil || note.Visit != visit || note.Counted != counted || !filepath.IsLocal(note.Files) {
		return machine.Call{}, false
	}
	base := folder.Path(note.Files)
	ran, err := readFiles(note, l.Agents[note.Agent], base)
	if err != nil { // The run must go on, or end, even if the call's files are gone.
		ran = agent.Result{Exit: 1, Session: note.Session, Usage: machine.Usage{CostUnknown: true, Incomplete: true}}
	}
	if note.Live {
		completeLive(&ran, s, note, base)
	}
	c := recordedCall(ran, note.SessionName, note.Agent)
	worked := timeOfOutput(base, info.ModTime())
	if v := s.Visit(visit); v != nil {
		worked -= machine.Waited(v)
		if c.Exit == 0 && len(machine.Queued(s, v)) > 0 && hasSessions(l.Agents[note.Agent]) {
			c.Conversation = conversation(ran, v.Node, note.Agent)
		}
	}
	c.Millis = max(worked, 0).Milliseconds()
	return c, true
}

func readFiles(note launchNote, a *loop.Agent, base string) (agent.Result, error) {
	if a == nil {
		return agent.Result{}, errors.New("the loop no longer has the agent")
	}
	c := agent.Call{Agent: a, Session: note.Session, RawPath: base + ".raw"}
	c.Spec.Dir = note.Dir
	var outErr, errErr error
	c.Stdout, outErr = store.Open(base+".stdout", os.O_APPEND)
	c.Stderr, errErr = store.Open(base+".stderr", os.O_APPEND)
	if outErr != nil || errErr != nil {
		return agent.Result{}, errors.Join(outErr, errErr, c.Stdout.Close(), c.Stderr.Close())
	}
	ran, err := agent.Recover(c)
	return ran, errors.Join(err, c.Stdout.Close(), c.Stderr.Close())
}

// timeOfOutput returns how long after its launch a call last printed something. It ran for at least that long.
func timeOfOutput(base string, launched time.Time) time.Duration {
	var longest time.Duration
	for _, ext := range []string{".raw", ".log"} {
		if info, err := os.Stat(base + ext); err == nil {
			longest = max(longest, info.ModTime().Sub(launched))
		}
	}
	return longest
}
