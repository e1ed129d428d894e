package agent

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// liveHost is the live.Host of one attempt. It is also the writer of the attempt's log.
type liveHost struct {
	call          Call
	enforcesLevel bool            // see liveLauncher
	programEnded  <-chan struct{} // is closed when nobody is left to hear a reply
	callStopped   <-chan struct{} // is closed when the driver stops the call
	messages      chan live.Message
	waiting       atomic.Int32 // the requests that wait for a person
	requests      atomic.Int32 // the requests so far
	forwarding    sync.WaitGroup

	mu      sync.Mutex
	closed  bool
	log     entryLog
	session string
	texts   map[int]string  // the messages that were taken and are not yet delivered
	denied  []string        // the tools that the level denied
	asked   map[string]bool // the tools that a person was asked about
}

func newLiveHost(c Call, enforcesLevel bool, programEnded <-chan struct{}) *liveHost {
	h := &liveHost{
		call: c, enforcesLevel: enforcesLevel, programEnded: programEnded, messages: make(chan live.Message),
		log: entryLog{to: c.Log, rows: map[string]*loggedRow{}}, session: c.Session.ID, texts: map[int]string{}, asked: map[string]bool{},
	}
	if c.Person != nil {
		h.forwarding.Go(h.forwardMessages)
	}
	return h
}

func (h *liveHost) turn() live.Turn {
	c := h.call
	turn := live.Turn{Prompt: c.Prompt, Session: c.Session, Dir: c.Spec.Dir, RunDir: c.RunDir, Writes: c.Writes, Model: c.Model, Level: c.level(), CanAsk: c.CanAsk}
	turn.Schema = c.options.schema
	if c.Agent.Protocol != "" || serversNeedLive(c.Agent, len(c.Setup.servers)) {
		turn.Servers = c.Setup.servers
	}
	return turn
}

// callForReader returns the call as a one-way reader should see it: what that logs and records takes turns with the host.
func (h *liveHost) callForReader() Call {
	c := h.call
	c.Log = h
	c.Transcript = func(e transcript.Entry) { h.whileOpen(func() { h.store(e) }) }
	c.OnSession = func(s machine.Session) { h.Session(s.ID) }
	return c
}

// whileOpen calls f under the lock, unless the attempt is over and its files may be closed.
func (h *liveHost) whileOpen(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		f()
	}
}

// close ends the attempt. The program must have ended.
func (h *liveHost) close() {
	h.forwarding.Wait()
	h.whileOpen(func() {
		h.log.endLine()
		h.closed = true
	})
}

func (h *liveHost) Write(p []byte) (n int, err error) {
	n = len(p)
	h.whileOpen(func() {
		h.log.endLine()
		n, err = h.log.to.Write(p)
	})
	return n, err
}

func (h *liveHost) Session(id string) {
	h.whileOpen(func() {
		if id != "" && id != h.session && h.call.OnSession != nil {
			h.session = id
			h.call.OnSession(machine.Session{ID: id, Dir: sessionDir(h.call)})
		}
	})
}

func (h *liveHost) Spent(u machine.Usage) {
	if h.call.Agent.UsageFormat == agentlist.NoUsage {
		return
	}
	h.whileOpen(func() {
		h.call.Account.Report(u)
		h.store(transcript.Entry{Kind: transcript.Usage, Usage: u})
	})
}

func (h *liveHost) Record(e transcript.Entry) {
	h.whileOpen(func() {
		h.log.add(e)
		h.store(e)
	})
}

func (h *liveHost) store(e transcript.Entry) {
	if h.call.Transcript != nil {
		h.call.Transcript(e)
	}
}

func (h *liveHost) Messages() <-chan live.Message { return h.messages }

// forwardMessages passes on what the person says, and keeps each text for the transcript.
func (h *liveHost) forwardMessages() {
	for from := h.call.Person.Messages(); ; {
		select {
		case m, open := <-from:
			if !open {
				return
			}
			h.whileOpen(func() { h.texts[m.ID] = m.Text })
			m.Text = h.call.MessageIntro + m.Text
			select {
			case h.messages <- m:
			case <-h.programEnded:
				return
			}
		case <-h.programEnded:
			return
		}
	}
}

func (h *liveHost) Delivered(id int) {
	var text string
	var taken bool
	h.whileOpen(func() {
		text, taken = h.texts[id]
		delete(h.texts, id)
	})
	if taken {
		h.Record(transcript.Entry{ID: fmt.Sprintf("loopdesk-message-%d", id), Kind: transcript.Message, At: time.Now(), Text: text})
		h.call.Person.Delivered(id)
	}
}
