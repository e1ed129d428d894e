package langhelp

import (
	"context"

	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// job runs in the background, and returns a function to run afterwards on the drawing goroutine.
type job func() (then func())

// worker runs one job at a time. If several are submitted while it is busy, it runs only the last.
type worker struct {
	pump *screen.Pump
	busy bool
	next job
}

func (w *worker) submit(work job) {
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
				w.submit(w.next)
			}
			then()
		})
	})
}
