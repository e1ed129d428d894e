package screen

import (
	"fmt"
	"runtime/debug"

	"github.com/gdamore/tcell/v2"
)

// recoverPanic turns a panic into the end of the pump, which restores the terminal. Every goroutine of the IDE defers it.
func (p *Pump) recoverPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	p.mu.Lock()
	if p.crash == nil { // A later panic is most likely a result of the first.
		p.crash = fmt.Errorf("the IDE crashed; its runs can be resumed. Please report this: %v\n%s", cause, debug.Stack())
	}
	p.mu.Unlock()
	p.quit()
}

// guardedScreen recovers from a panic on the goroutine that tview starts to wait for events.
type guardedScreen struct {
	*diffScreen
	pump *Pump
}

// PollEvent returns nil after a panic, which makes tview wait until it is stopped.
func (s guardedScreen) PollEvent() tcell.Event {
	defer s.pump.recoverPanic()
	return s.diffScreen.PollEvent()
}
