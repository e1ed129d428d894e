package workbench

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// themePollInterval is how often the user's theme files are checked. They are polled because a file watcher would miss
// symbolic links and a folder that is created later.
const themePollInterval = 400 * time.Millisecond

// ThemeSwitcher holds the theme that all panes share, and updates it when the user picks another or edits a theme file.
type ThemeSwitcher struct {
	theme   *themes.Theme // loaded, as the terminal can show it
	loaded  themes.Theme
	colors  int // how many the terminal has
	folder  themes.Folder
	name    string // the chosen theme, even while its file has errors
	names   []string
	stamp   string
	loadErr error
	pump    *screen.Pump
	window  func() *Window

	remembering sync.Mutex             // held while the choice is written
	toRemember  atomic.Pointer[string] // the latest choice, so that a slow write cannot bring back an earlier one
}

// NewThemeSwitcher loads the named theme or, if name is empty, the one that the user chose last. It returns an error for an
// unknown name. If the theme's file has errors, it uses a built-in theme.
func NewThemeSwitcher(folder themes.Folder, name string) (*ThemeSwitcher, error) {
	l := &ThemeSwitcher{folder: folder, colors: 1 << 24, name: cmp.Or(name, folder.Chosen()), stamp: folder.Stamp(), names: folder.Names()}
	l.theme, l.loadErr = folder.Load(l.name)
	if errors.Is(l.loadErr, themes.ErrUnknown) {
		return nil, l.loadErr
	}
	var err error
	if l.loadErr != nil {
		l.theme, err = themes.Load(l.name)
		if err != nil {
			l.theme, err = themes.Load(themes.Default)
		}
	}
	if err != nil {
		return nil, err
	}
	l.loaded = *l.theme
	return l, nil
}

// fitTo restyles the shared theme for a terminal with that many colours, which is known only once it is drawn on.
func (l *ThemeSwitcher) fitTo(colors int) {
	if colors != l.colors {
		l.colors = colors
		*l.theme = *l.loaded.ForColors(colors)
	}
}

// Theme returns the shared theme.
func (l *ThemeSwitcher) Theme() *themes.Theme { return l.theme }

// Follow reloads the theme whenever the user's theme files change. It shows errors in the window that currentWindow
// returns.
func (l *ThemeSwitcher) Follow(pump *screen.Pump, currentWindow func() *Window) {
	l.pump, l.window = pump, currentWindow
	l.showLoadError(l.loadErr)
	pump.Go(func(ctx context.Context) {
		ticks := time.Tick(themePollInterval)
		for seen := l.stamp; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			stamp := l.folder.Stamp()
			if stamp == seen && stamp != l.stamp { // Unchanged since the last poll, so it is not half written.
				l.stamp = stamp
				pump.Post(l.reload)
			}
			seen = stamp
		}
	})
}

func (l *ThemeSwitcher) reload() {
	name := l.name
	l.pump.Go(func(context.Context) {
		names := l.folder.Names()
		theme, err := l.folder.Load(name)
		l.pump.Post(func() {
			l.names = names
			if name != l.name {
				return
			}
			l.showLoadError(err)
			if err == nil {
				l.loaded = *theme
				*l.theme = *theme.ForColors(l.colors)
			}
		})
	})
}

// showLoadError shows an error in a theme file. If err is nil, it clears the notice of the previous error.
func (l *ThemeSwitcher) showLoadError(err error) {
	if window := l.window(); err != nil {
		window.Say(themes.Error, err.Error())
	} else if l.loadErr != nil && window.notice.Text == l.loadErr.Error() {
		window.Say(themes.OK, "")
	}
	l.loadErr = err
}

func (l *ThemeSwitcher) choices() []dialog.Choice {
	choices := make([]dialog.Choice, len(l.names))
	for i, name := range l.names {
		choices[i] = dialog.Choice{Name: "Theme: " + name, Do: func() { l.choose(name) }}
		if name == l.theme.Name() {
			choices[i].Detail = "in use"
		}
	}
	return choices
}

func (l *ThemeSwitcher) choose(name string) {
	l.name = name
	l.reload()
	l.toRemember.Store(&name)
	l.pump.Go(func(context.Context) {
		l.remembering.Lock()
		defer l.remembering.Unlock()
		if err := l.folder.Choose(*l.toRemember.Load()); err != nil {
			l.pump.Post(func() { l.window().Say(themes.Warning, "The theme will not be remembered: "+err.Error()) })
		}
	})
}
