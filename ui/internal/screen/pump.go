package screen

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

const (
	frameInterval = time.Second / 30
	// burstFrames is the number of frames that may be drawn without delay after an idle period, so that the several
	// updates caused by one key press appear at once.
	burstFrames = 3
	// startUp is how long frames are not limited at first. Each pane reports in then, which would use up the burst
	// and keep the graph waiting.
	startUp = 100 * time.Millisecond
)

// Pump runs the IDE's event loop, which is called the drawing goroutine. Other goroutines use Post to run code on it.
type Pump struct {
	app             *tview.Application
	terminal        tcell.Screen
	title           string
	wake            chan struct{}
	ctx             context.Context
	quit            context.CancelFunc
	workers         sync.WaitGroup
	afterFrame      []func(context.Context) // work to start once the next frame is shown
	firstFrameShown bool                    // whether any frame has been shown yet

	mu     sync.Mutex
	posted []func()
	crash  error
}

// New returns a pump for a terminal. The pump stops when ctx is done.
func New(ctx context.Context, terminal tcell.Screen) *Pump {
	p := &Pump{app: tview.NewApplication(), terminal: terminal, wake: make(chan struct{}, 1)}
	p.ctx, p.quit = context.WithCancel(ctx)
	return p
}

// Post schedules update to run on the drawing goroutine before the next frame. It never blocks.
func (p *Pump) Post(update func()) {
	p.mu.Lock()
	p.posted = append(p.posted, update)
	p.mu.Unlock()
	p.Redraw()
}

// PostAfter is like Post, but waits for delay first. Stopping the timer calls the update off.
func (p *Pump) PostAfter(delay time.Duration, update func()) *time.Timer {
	return time.AfterFunc(delay, func() { p.Post(update) })
}

// Redraw requests a new frame. It may be called from any goroutine.
func (p *Pump) Redraw() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Go runs work in a new goroutine. The context is cancelled when the IDE quits, and Run waits for work to return.
func (p *Pump) Go(work func(context.Context)) {
	p.workers.Go(func() {
		defer p.recoverPanic()
		work(p.ctx)
	})
}

// GoAfterFrame is like Go, but waits until the next frame is shown, so that the work does not delay the echo of a key.
// Before the first frame, the work starts at once. Call it on the drawing goroutine.
func (p *Pump) GoAfterFrame(work func(context.Context)) {
	if p.firstFrameShown {
		p.afterFrame = append(p.afterFrame, work)
	} else {
		p.Go(work)
	}
}

func (p *Pump) startDeferredWork() {
	for _, work := range p.afterFrame {
		p.Go(work)
	}
	p.afterFrame, p.firstFrameShown = nil, true
}

// Quit makes Run return.
func (p *Pump) Quit() { p.quit() }

// Copy asks the terminal to put text on the clipboard, using OSC 52.
func (p *Pump) Copy(text string) { p.terminal.SetClipboard([]byte(text)) }

// Beep rings the terminal's bell.
func (p *Pump) Beep() { _ = p.terminal.Beep() } // A bell that fails is harmless.

// Run shows root until Quit is called. If the drawing goroutine or any other of the pump's panics, Run restores the
// terminal and returns the panic as an error.
func (p *Pump) Run(root tview.Primitive) error {
	err := p.runApp(root)
	p.quit()
	p.workers.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.crash, err)
}

func (p *Pump) runApp(root tview.Primitive) error {
	defer p.recoverPanic()
	if err := p.terminal.Init(); err != nil {
		return fmt.Errorf("the IDE needs a terminal (%w): without one, use loopdesk run FILE", err)
	}
	p.terminal.EnableMouse(tcell.MouseDragEvents)
	p.app.SetScreen(guardedScreen{newDiffScreen(p.terminal, p.startDeferredWork), p}).EnablePaste(true).SetRoot(root, true)
	p.app.SetInputCapture(normalizeKey)
	go p.scheduleFrames()
	return p.app.Run()
}

// scheduleFrames draws a frame for each request, at a limited rate, until the pump stops.
func (p *Pump) scheduleFrames() {
	defer p.app.QueueUpdate(p.app.Stop)
	defer p.recoverPanic()
	began := time.Now()
	for nextFrame := began; ; {
		select {
		case <-p.wake:
			p.app.QueueUpdateDraw(p.runPosted)
			if time.Since(began) < startUp {
				continue
			}
			nextFrame = time.Now().Add(max(time.Until(nextFrame), 0) + frameInterval)
			time.Sleep(time.Until(nextFrame) - (burstFrames-1)*frameInterval)
		case <-p.ctx.Done():
			return
		}
	}
}

func (p *Pump) runPosted() {
	p.mu.Lock()
	posted := p.posted
	p.posted = nil
	p.mu.Unlock()
	for _, update := range posted {
		update()
	}
}
