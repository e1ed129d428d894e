package call

import (
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// liveMessageIntro keeps a live agent from ending the visit with a reply to the message alone, in place of the node's answer.
const liveMessageIntro = "Finish your task with the following message in mind. Your last answer replaces any earlier one, " +
	"so give it whole and in the form that was asked for.\n\nThe person who supervises this run says:\n"

// prepareTalk chooses between a live and a one-way call of a visit's agent, and puts the queued messages into its prompt.
func (p *Plan) prepareTalk(scope render.Scope, wantsLive bool) {
	p.agent.Live = p.inProcess == nil && agent.UsesLive(p.agent.Agent, p.node, wantsLive)
	p.agent.CanAsk = p.agent.Live && p.node.CanAsk
	p.agent.MessageIntro = liveMessageIntro
	p.knownSession = scope.State.Sessions[p.node.Session].ID
	p.carried = machine.Queued(scope.State, p.visit)
	p.followsUp = machine.FollowsUp(p.visit) && p.agent.Session.ID != "" && len(p.carried) > 0
	if p.followsUp {
		p.agent.WholePrompt, p.text = scope.WithMessages(p.text), scope.FollowUp()
	} else {
		p.text = scope.WithMessages(p.text)
	}
	p.agent.Prompt = p.text
}

// Carried returns the queued messages that the prompt holds.
func (p *Plan) Carried() []machine.Message { return p.carried }

// Live reports whether the call takes messages while it runs.
func (p *Plan) Live() bool { return p.agent != nil && p.agent.Live }

// Resumable reports whether the call's agent has sessions, so that it can be ended and go on where it was.
func (p *Plan) Resumable() bool {
	return p.agent != nil && (p.inProcess != nil || hasSessions(p.agent.Agent))
}

// Dir returns the call's working directory.
func (p *Plan) Dir() string { return p.spec.Dir }

func hasSessions(a *loop.Agent) bool {
	builtIn := agent.Interactive(a, "") != nil
	return a.ResumeArgs != nil || a.NewArgs == nil && (builtIn || a.Protocol != "")
}

// recorder writes one call into its visit's transcript, and tells when the prompt has reached the model.
type recorder struct {
	mu      sync.Mutex
	file    *transcript.Writer
	heard   bool
	shown   bool // the transcript has the carried messages
	carried []machine.Message
	deliver func(id int)
}

// openTranscript begins a call in the visit's transcript.
func (p *Plan) openTranscript() (*recorder, error) {
	file, err := transcript.Create(p.path("transcript"))
	if err != nil {
		return nil, err
	}
	file.Put(transcript.Entry{Kind: transcript.Attempt, At: time.Now()})
	return &recorder{file: file, carried: p.carried, deliver: p.agent.Person.Delivered}, nil
}

// put adds an entry. Text alone does not show that the model has the prompt, because agents report their errors as text too.
func (r *recorder) put(e transcript.Entry) {
	if e.Kind == transcript.Tool || e.Kind == transcript.Thought || e.Usage.Tokens() > 0 {
		r.noteHeard()
	} else if e.Kind == transcript.Text {
		r.showMessages()
	}
	r.file.Put(e)
}

// showMessages adds the messages that the prompt carries, once, so that they come before what the agent says to them.
func (r *recorder) showMessages() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shown {
		return
	}
	r.shown = true
	for _, m := range r.carried {
		r.file.Put(transcript.Entry{Kind: transcript.Message, At: time.Now(), Text: m.Text})
	}
}

// noteHeard delivers the messages that the prompt carries, once.
func (r *recorder) noteHeard() {
	r.showMessages()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.heard {
		return
	}
	r.heard = true
	for _, m := range r.carried {
		r.deliver(m.ID)
	}
}
