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
	theme *themes.Theme
	dirty func()
	wake  chan struct{}
	ctx   context.Context // ends with the view
	close context.CancelFunc

	mu          sync.Mutex
	placeholder string
	asked       request
	shown       frame
	search      search
	selection   selection
}

// New makes a view that shows no file yet. It calls dirty, from a goroutine
// of its own, whenever it has something new to draw. Close it after use.
func New(theme *themes.Theme, dirty func()) *View {
	v := &View{
		Box: tview.NewBox(), theme: theme, dirty: dirty, placeholder: "No output yet.",
		wake: make(chan struct{}, 1),
	}
	v.ctx, v.close = context.WithCancel(context.Background())
	go v.serve()
	return v
}

// SetFile shows the end of a file, which need not exist yet. Naming the same file again keeps the place.
func (v *View) SetFile(path string) {
	v.ask(func(r *request) {
		if r.path != path {
			*r = request{path: path, width: r.width, height: r.height, jump: toEnd, query: r.query}
			v.endSearch()
			v.shown, v.search, v.selection = frame{}, search{}, selection{}
		}
	})
}

// SetPlaceholder sets what stands in for an empty log.
func (v *View) SetPlaceholder(text string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.placeholder = text
}

// Refresh says that the file may have changed. It never waits and is safe from any goroutine.
func (v *View) Refresh() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

// Close ends the view's goroutines.
func (v *View) Close() { v.close() }

func (v *View) ask(change func(*request)) {
	v.mu.Lock()
	change(&v.asked)
	v.mu.Unlock()
	v.Refresh()
}

func (v *View) serve() {
	var w window
	for {
		select {
		case <-v.ctx.Done():
			return
		case <-v.wake:
		}
		v.mu.Lock()
		r := v.asked
		v.asked.jump, v.asked.scroll = stay, 0
		v.mu.Unlock()

		next := w.load(r)

		v.mu.Lock()
		changed := r.path == v.asked.path && !reflect.DeepEqual(next, v.shown)
		if changed {
			v.shown = next
		}
		v.mu.Unlock()
		if changed {
			v.dirty()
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
			v.ask(func(r *request) { r.jump, r.scroll = toStart, 0 })
		case tcell.KeyEnd:
			v.ask(func(r *request) { r.jump, r.scroll = toEnd, 0 })
		}
	})
}

// Scroll moves by rows, down if they are positive.
func (v *View) Scroll(rows int) { v.ask(func(r *request) { r.scroll += rows }) }
