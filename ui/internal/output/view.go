// Package output shows a log file of any size, reading only the part that is on the screen.
package output

import (
	"context"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

// Pump runs a view's background work, and draws the view when it has something new.
type Pump interface {
	Go(work func(context.Context))
	Redraw()
}

// View is a pane that follows the end of a log until the user scrolls.
type View struct {
	*tview.Box
	theme *themes.Theme
	pump  Pump
	wake  chan struct{}

	mu          sync.Mutex
	placeholder string
	request     request
	shown       frame
	search      search
	selection   selection
}

// New returns a view that shows no file yet. Its goroutines end with the pump.
func New(theme *themes.Theme, pump Pump) *View {
	v := &View{
		Box: tview.NewBox(), theme: theme, pump: pump, placeholder: "No output yet.",
		wake: make(chan struct{}, 1),
	}
	pump.Go(v.loadFrames)
	return v
}

// SetFile shows the end of a file, which need not exist yet. Setting the same file again keeps the scroll position.
func (v *View) SetFile(path string) {
	v.updateRequest(func(r *request) {
		if r.path != path {
			*r = request{path: path, width: r.width, height: r.height, jump: toEnd, query: r.query}
			v.endSearch()
			v.shown, v.search, v.selection = frame{}, search{}, selection{}
		}
	})
}

// SetPlaceholder sets the text that is shown while the log is empty.
func (v *View) SetPlaceholder(text string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.placeholder = text
}

// Refresh tells the view that the file may have changed. It never blocks, and may be called from any goroutine.
func (v *View) Refresh() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *View) updateRequest(change func(*request)) {
	v.mu.Lock()
	defer v.mu.Unlock() // A lock that a panic left held would keep the IDE from ending.
	change(&v.request)
	v.Refresh()
}

func (v *View) loadFrames(ctx context.Context) {
	var port viewport
	for {
		select {
		case <-ctx.Done():
			return
		case <-v.wake:
		}
		v.mu.Lock()
		r := v.request
		v.request.jump, v.request.scroll = noJump, 0
		v.mu.Unlock()

		next := port.load(r)

		v.mu.Lock()
		changed := r.path == v.request.path && !next.equal(v.shown)
		if changed {
			v.shown = next
		}
		v.mu.Unlock()
		if changed {
			v.pump.Redraw()
		}
	}
}

// InputHandler scrolls by the arrows, the page keys, Home and End.
func (v *View) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return v.WrapInputHandler(func(event *tcell.EventKey, _ func(tview.Primitive)) {
		_, _, _, height := v.GetInnerRect()
		page := max(height-1, 1)
		switch event.Key() {
		case tcell.KeyUp:
			v.Scroll(-1)
		case tcell.KeyDown:
			v.Scroll(1)
		case tcell.KeyPgUp:
			v.Scroll(-page)
		case tcell.KeyPgDn:
			v.Scroll(page)
		case tcell.KeyHome:
			v.updateRequest(func(r *request) { r.jump, r.scroll = toStart, 0 })
		case tcell.KeyEnd:
			v.updateRequest(func(r *request) { r.jump, r.scroll = toEnd, 0 })
		}
	})
}

// Scroll scrolls down by a number of rows, or up if the number is negative.
func (v *View) Scroll(rows int) { v.updateRequest(func(r *request) { r.scroll += rows }) }
