package conversation

import (
	"context"
	"sync"
	"time"
)

// reader is the goroutine that owns one transcript. It applies changes in the order in which they were asked for.
type reader struct {
	pager *pager
	ctx   context.Context
	stop  context.CancelFunc
	wake  chan struct{}

	mu      sync.Mutex
	changes []func(*pager)
}

func newReader(source Source) *reader {
	ctx, stop := context.WithCancel(context.Background())
	return &reader{pager: newPager(source), ctx: ctx, stop: stop, wake: make(chan struct{}, 1)}
}

// ask queues a change. It never blocks.
func (r *reader) ask(change func(*pager)) {
	r.mu.Lock()
	r.changes = append(r.changes, change)
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// run passes show a frame after each change, until ide ends or the reader is stopped.
func (r *reader) run(ide context.Context, show func(frame)) {
	defer context.AfterFunc(ide, r.stop)()
	p := r.pager
	defer p.source.Close()
	for {
		var poll <-chan time.Time
		if !p.now.IsZero() {
			poll = time.After(pollInterval)
		}
		select {
		case <-r.ctx.Done():
			return
		case <-r.wake:
		case <-poll:
		}
		r.mu.Lock()
		changes := r.changes
		r.changes = nil
		r.mu.Unlock()
		if grown := p.refresh(); !grown && len(changes) == 0 {
			continue
		}
		p.forget()
		for _, change := range changes {
			change(p)
		}
		show(p.frame())
	}
}

func (p *pager) frame() frame {
	f := frame{lines: p.visible(), chosen: p.chosen != none, hasRows: p.hasRows || p.err != nil, outcome: p.search.outcome, err: p.err}
	f.target, f.below = p.target(f.lines), max(p.source.Len()-p.move(p.top, p.height).entry, 0)
	if p.search.pattern != nil {
		for i, l := range f.lines {
			f.lines[i].row, f.lines[i].found = highlight(l.row, p.search.pattern), l.place == p.search.match
		}
	}
	return f
}
