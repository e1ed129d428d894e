package screen

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

type faultyTerminal struct {
	tcell.SimulationScreen
	panicOnPoll bool
	restored    atomic.Bool
}

func (f *faultyTerminal) PollEvent() tcell.Event {
	if f.panicOnPoll {
		panic("boom")
	}
	return f.SimulationScreen.PollEvent()
}

func (f *faultyTerminal) Fini() {
	f.restored.Store(true)
	f.SimulationScreen.Fini()
}

func TestAPanicOnAnyGoroutineRestoresTheTerminal(t *testing.T) {
	for name, provoke := range map[string]func(*Pump, *faultyTerminal){
		"drawing": func(p *Pump, _ *faultyTerminal) { p.Post(func() { panic("boom") }) },
		"worker":  func(p *Pump, _ *faultyTerminal) { p.Go(func(context.Context) { panic("boom") }) },
		"timer":   func(p *Pump, _ *faultyTerminal) { p.PostAfter(time.Millisecond, func() { panic("boom") }) },
		"events":  func(_ *Pump, f *faultyTerminal) { f.panicOnPoll = true },
	} {
		terminal := &faultyTerminal{SimulationScreen: tcell.NewSimulationScreen("")}
		p := New(t.Context(), terminal)
		provoke(p, terminal)
		if err := p.Run(tview.NewBox()); err == nil || !strings.Contains(err.Error(), "boom") || !terminal.restored.Load() {
			t.Errorf("%s: Run returned %v, and the terminal is restored: %t", name, err, terminal.restored.Load())
		}
	}
}
