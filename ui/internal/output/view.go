// Package output shows a log file of any size, reading only the part that is on the screen.
package output

import (
	"context"
	"reflect"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

// View is a pane that follows the end of a log until the user scrolls.
type View struct {
	*tview.Box
	theme  *themes.Theme
	redraw func()
	wake   chan struct{}
	ctx    context.Context // ends with the view
	close  context.CancelFunc

	mu          sync.Mutex
	placeholder string
	request     request
	shown       frame
	search      search
	selection   selection
}

// New returns a view that shows no file yet. The view calls redraw, from another goroutine, whenever it has something
// new to draw. Call Close when it is no longer needed.
func New(theme *themes.Theme, redraw func()) *View {
	v := &View{
		Box: tview.NewBox(), theme: theme, redraw: redraw, placeholder: "No output yet.",
		wake: make(chan struct{}, 1),
	}
	v.ctx, v.close = context.WithCancel(context.Background())
	go v.loadFrames()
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

// Close ends the view's goroutines.
func (v *View) Close() { v.close() }

func (v *View) updateRequest(change func(*request)) {
	v.mu.Lock()
	change(&v.request)
	v.mu.Unlock()
	v.Refresh()
}

func (v *View) loadFrames() {
	var port viewport
	for {
		select {
		case <-v.ctx.Done():
			return
		case <-v.wake:
		}
		v.mu.Lock()
		r := v.request
		v.request.jump, v.request.scroll = noJump, 0
		v.mu.Unlock()

		next := port.load(r)

		v.mu.Lock()
		changed := r.path == v.request.path && !reflect.DeepEqual(next, v.shown)
		if changed {
			v.shown = next
		}
		v.mu.Unlock()
		if changed {
			v.redraw()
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
