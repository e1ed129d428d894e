// Package output shows a log file of any size, reading only the part that is on the screen.
package output

import (
	"context"
	"reflect"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const followHint = " ↓ End "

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

// Draw paints the rows read last; it never touches the file.
func (v *View) Draw(screen tcell.Screen) {
	x, y, width, height := v.GetInnerRect()
	v.mu.Lock()
	if v.asked.width != width || v.asked.height != height {
		v.asked.width, v.asked.height = width, height
		v.Refresh()
	}
	shown, placeholder, loading := v.shown, v.placeholder, !v.shown.loaded && v.asked.path != ""
	selected := v.selection
	v.mu.Unlock()
	if width <= 0 || height <= 0 {
		return
	}

	base := v.theme.Style(themes.Text)
	paint.Fill(screen, x, y, width, height, base)
	if len(shown.rows) == 0 && !loading {
		role := themes.Dim
		if shown.problem != "" {
			placeholder, role = shown.problem, themes.Error
		}
		lines := paint.Wrap(placeholder, width)
		for i, line := range lines[:min(len(lines), height)] {
			paint.Text(screen, x, y+i, width, line, v.theme.Style(role))
		}
	}
	for i, cells := range shown.rows[:min(len(shown.rows), height)] {
		used := 0
		for _, c := range cells {
			if used+c.width > width {
				break
			}
			style := c.pen.on(base, v.theme.NoColor())
			switch {
			case c.mark == theMatch:
				style = v.theme.Style(themes.SearchMatch).Bold(true).Underline(true)
			case selected.has(c):
				style = v.theme.Style(themes.Selection)
			case c.mark == aMatch:
				style = v.theme.Style(themes.SearchMatch)
			}
			used += paint.Text(screen, x+used, y+i, c.width, c.text, style)
		}
	}
	if hint := paint.Width(followHint); shown.scrolled && width > hint {
		paint.Text(screen, x+width-hint, y+height-1, hint, followHint, v.theme.Style(themes.Selection))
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
