package screen

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

const (
	frame = time.Second / 30
	// After a quiet moment this many frames come unpaced, so that the results of one key do not wait for each other.
	burst = 3
)

// Pump owns the goroutine that draws. Other goroutines reach it through Post.
type Pump struct {
	app      *tview.Application
	terminal tcell.Screen
	title    string
	wake     chan struct{}
	ctx      context.Context
	quit     context.CancelFunc
	work     sync.WaitGroup
	later    []func(context.Context) // waits for the frame under way
	shown    bool                    // a frame has been shown

	mu     sync.Mutex
	posted []func()
	crash  error
}

// New makes a pump for a terminal. It ends when ctx does.
func New(ctx context.Context, terminal tcell.Screen) *Pump {
	p := &Pump{app: tview.NewApplication(), terminal: terminal, wake: make(chan struct{}, 1)}
	p.ctx, p.quit = context.WithCancel(ctx)
	return p
}

// Post has update run on the drawing goroutine before the next frame. It never blocks.
func (p *Pump) Post(update func()) {
	p.mu.Lock()
	p.posted = append(p.posted, update)
	p.mu.Unlock()
	p.Redraw()
}

// Redraw asks for a frame, from any goroutine.
func (p *Pump) Redraw() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Go runs work beside the screen. Its context ends when the IDE quits, and Run waits for it.
func (p *Pump) Go(work func(context.Context)) {
	p.work.Go(func() {
		defer p.rescue()
		work(p.ctx)
	})
}

// GoAfterFrame is Go once the next frame is shown, so that the work takes no core from a key's echo.
// Before the first frame there is no key, and the work starts at once. It is for the drawing goroutine.
func (p *Pump) GoAfterFrame(work func(context.Context)) {
	if p.shown {
		p.later = append(p.later, work)
	} else {
		p.Go(work)
	}
}

func (p *Pump) startLater() {
	for _, work := range p.later {
		p.Go(work)
	}
	p.later, p.shown = nil, true
}

// Quit makes Run return.
func (p *Pump) Quit() { p.quit() }

// Copy offers text to the terminal's clipboard, by OSC 52.
func (p *Pump) Copy(text string) { p.terminal.SetClipboard([]byte(text)) }

// Beep rings the terminal's bell.
func (p *Pump) Beep() { _ = p.terminal.Beep() } // A silent bell harms nothing.

// Run shows root until Quit. A panic, here or under Go, restores the terminal and comes back as an error.
func (p *Pump) Run(root tview.Primitive) error {
	err := p.show(root)
	p.quit()
	p.work.Wait()
	if p.crash != nil {
		return p.crash
	}
	return err
}

func (p *Pump) show(root tview.Primitive) error {
	defer p.rescue()
	if err := p.terminal.Init(); err != nil {
		return fmt.Errorf("the IDE needs a terminal (%w): without one, use loopdesk run FILE", err)
	}
	p.terminal.EnableMouse(tcell.MouseDragEvents)
	p.app.SetScreen(newBuffer(p.terminal, p.startLater)).EnablePaste(true).SetRoot(root, true)
	p.app.SetInputCapture(func(event *tcell.EventKey) *tcell.EventKey {
		if event.Key() == tcell.KeyCtrlC { // tview quits on the original event, and passes a copy on.
			return tcell.NewEventKey(tcell.KeyCtrlC, 0, event.Modifiers())
		}
		return event
	})
	go p.pump()
	return p.app.Run()
}

func (p *Pump) pump() {
	for owed := time.Now(); ; {
		select {
		case <-p.wake:
			p.app.QueueUpdateDraw(p.drain)
			owed = time.Now().Add(max(time.Until(owed), 0) + frame)
			time.Sleep(time.Until(owed) - (burst-1)*frame)
		case <-p.ctx.Done():
			p.app.QueueUpdate(p.app.Stop)
			return
		}
	}
}

func (p *Pump) drain() {
	p.mu.Lock()
	posted := p.posted
	p.posted = nil
	p.mu.Unlock()
	for _, update := range posted {
		update()
	}
}

func (p *Pump) rescue() {
	if cause := recover(); cause != nil {
		p.mu.Lock()
		p.crash = fmt.Errorf("the IDE crashed; its runs can be resumed. Please report this: %v\n%s", cause, debug.Stack())
		p.mu.Unlock()
		p.quit()
	}
}
