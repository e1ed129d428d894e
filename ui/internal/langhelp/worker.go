package langhelp

import (
	"context"

	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// job runs off the drawing goroutine, and returns what is then to run on it.
type job func() (then func())

// worker does one job at a time. Of those that come meanwhile, only the last is done.
type worker struct {
	pump *screen.Pump
	busy bool
	next job
}

func (w *worker) do(work job) {
	if w.busy {
		w.next = work
		return
	}
	w.busy, w.next = true, nil
	w.pump.GoAfterFrame(func(context.Context) {
		then := work()
		w.pump.Post(func() {
			w.busy = false
			if w.next != nil {
				w.do(w.next)
			}
			then()
		})
	})
}
