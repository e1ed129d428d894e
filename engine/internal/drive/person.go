package drive

import (
	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// messageRoom is how many messages a live call may leave untaken. Any more stay queued until it has room.
const messageRoom = 64

// person is the live.Person of one call. It talks to the call on one side, and to the journal on the other.
type person struct {
	driver    *driver
	visit     int
	plan      *call.Plan
	account   *budget.Account
	callEnded <-chan struct{}
	messages  chan live.Message
	given     map[int]bool // the messages that the call has, by ID; only the driver's goroutine uses it
}

func (d *driver) newPerson(visit int, plan *call.Plan) *person {
	p := &person{driver: d, visit: visit, plan: plan, messages: make(chan live.Message, messageRoom), given: map[int]bool{}}
	for _, m := range plan.Carried() {
		p.given[m.ID] = true
	}
	return p
}

func (p *person) Messages() <-chan live.Message { return p.messages }

func (p *person) Delivered(id int) {
	p.driver.inbox.add(func(m *ledger.Move) error {
		return m.Add(m.Deliver(machine.Delivery{Message: id, Visit: p.visit})...)
	})
}

// passMessages gives live calls the messages that are new to them, and ends a one-way call for a message that cannot wait.
func (d *driver) passMessages() {
	s := d.ledger.State
	for visit, c := range d.running {
		if c.person == nil || s.End != nil {
			continue
		}
		for _, m := range machine.Queued(s, s.Visit(visit)) {
			switch p := c.person; {
			case p.given[m.ID]:
			case p.plan.Live():
				if len(p.messages) < messageRoom {
					p.given[m.ID] = true
					p.messages <- live.Message{ID: m.ID, Text: m.Text, Now: m.Now}
				}
			case m.Now && p.plan.Resumable():
				c.interrupted = true
				c.cancel()
			}
		}
	}
}
