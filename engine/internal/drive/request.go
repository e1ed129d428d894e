package drive

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// question is a request in the journal, with the way back to the call that waits for its reply.
type question struct {
	id    int
	reply chan<- live.Reply // has room for the reply
}

// Ask journals a request and waits for its reply. The call's time does not count meanwhile.
func (p *person) Ask(ctx context.Context, r live.Request) live.Reply {
	defer p.account.Pause()()
	d, reply := p.driver, make(chan live.Reply, 1)
	var id int // Only the driver's goroutine uses it.
	d.inbox.add(func(m *ledger.Move) error {
		if c := d.running[p.visit]; c == nil || c.person != p || m.State.End != nil {
			return nil // The call is over, or is about to be ended.
		}
		request, err := p.newRequest(r)
		if err != nil { // Nobody could see what they would allow.
			reply <- live.Reply{Text: "The request could not be shown to a person."}
			return m.Add(machine.Event{Warned: fmt.Sprintf("a request of %s was denied, because it cannot be stored: %v", m.State.Visit(p.visit).Node, err)})
		}
		var events []machine.Event
		id, events = m.Request(request)
		d.asked = append(d.asked, question{id: id, reply: reply})
		return m.Add(events...)
	})
	select {
	case given := <-reply:
		if ctx.Err() == nil {
			return given
		}
	case <-ctx.Done():
	case <-p.callEnded:
	}
	d.inbox.add(func(m *ledger.Move) error { return m.Add(m.Withdraw(id)...) })
	return live.Reply{}
}

func (p *person) newRequest(r live.Request) (q machine.Request, err error) {
	folder := p.driver.ledger.Folder
	if err := p.driver.lockRequests(); err != nil {
		return q, err
	}
	q = machine.Request{Visit: p.visit, Question: r.Action == live.Question, Tool: r.Tool, Text: r.Text, Options: r.Options}
	q.Like, q.Rule = like(r, p.plan.Dir(), string(folder))
	if r.Diff != "" {
		q.Diff, err = folder.Put([]byte(r.Diff))
	}
	return q, err
}

// lockRequests shows other processes that this driver waits for the replies to the requests in the journal.
func (d *driver) lockRequests() error {
	if d.requestsLock != nil {
		return nil
	}
	lock, err := d.ledger.Folder.LockRequests()
	if err == nil {
		d.requestsLock = &lock
	}
	return err
}

func (d *driver) unlockRequests() {
	if d.requestsLock != nil {
		d.requestsLock.Release()
		d.requestsLock = nil
	}
}

// passReplies gives the calls the replies that the journal holds. Once the run has stopped they get none, and are ended instead.
func (d *driver) passReplies() {
	s := d.ledger.State
	if s.End != nil {
		return
	}
	d.asked = slices.DeleteFunc(d.asked, func(q question) bool {
		reply, settled := machine.ReplyTo(s, q.id)
		if settled {
			q.reply <- live.Reply{Allow: reply.Allow, Text: cmp.Or(reply.Answer, reply.Note)}
		}
		return settled
	})
}
