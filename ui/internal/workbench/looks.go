package workbench

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// glance is how often the user's themes are looked at. A watch would miss a folder that is made later, and linked files.
const glance = 400 * time.Millisecond

// Looks keeps the theme that every pane shares in step with the user's choice and files.
type Looks struct {
	theme  *themes.Theme
	folder themes.Folder
	name   string // of the theme that is wanted, even while its file is broken
	names  []string
	stamp  string
	broken error
	pump   *screen.Pump
	shell  func() *Window
}

// NewLooks starts on the theme of that name, or on the remembered one. Only an unknown name is an error.
func NewLooks(folder themes.Folder, name string) (*Looks, error) {
	l := &Looks{folder: folder, name: cmp.Or(name, folder.Chosen()), stamp: folder.Stamp(), names: folder.Names()}
	l.theme, l.broken = folder.Load(l.name)
	if errors.Is(l.broken, themes.ErrUnknown) {
		return nil, l.broken
	}
	var err error
	if l.broken != nil {
		l.theme, err = themes.Load(l.name)
		if err != nil {
			l.theme, err = themes.Load(themes.Default)
		}
	}
	return l, err
}

// Theme is the shared theme.
func (l *Looks) Theme() *themes.Theme { return l.theme }

// Follow reloads the theme whenever the user's files change. Mistakes are told in the window that shown returns.
func (l *Looks) Follow(pump *screen.Pump, shown func() *Window) {
	l.pump, l.shell = pump, shown
	l.tell(l.broken)
	pump.Go(func(ctx context.Context) {
		ticks := time.Tick(glance)
		for seen := l.stamp; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			stamp := l.folder.Stamp()
			if stamp == seen && stamp != l.stamp { // Still since the last glance, so not half written.
				l.stamp = stamp
				pump.Post(l.reload)
			}
			seen = stamp
		}
	})
}

func (l *Looks) reload() {
	name := l.name
	l.pump.Go(func(context.Context) {
		names := l.folder.Names()
		theme, err := l.folder.Load(name)
		l.pump.Post(func() {
			l.names = names
			if name != l.name {
				return
			}
			l.tell(err)
			if err == nil {
				*l.theme = *theme
			}
		})
	})
}

// tell shows a theme's mistake, and takes it away once it is mended.
func (l *Looks) tell(err error) {
	if s := l.shell(); err != nil {
		s.Say(themes.Error, err.Error())
	} else if l.broken != nil && s.notice.Text == l.broken.Error() {
		s.Say(themes.OK, "")
	}
	l.broken = err
}

func (l *Looks) choices() []dialog.Choice {
	choices := make([]dialog.Choice, len(l.names))
	for i, name := range l.names {
		choices[i] = dialog.Choice{Name: "Theme: " + name, Do: func() { l.choose(name) }}
		if name == l.theme.Name() {
			choices[i].Detail = "in use"
		}
	}
	return choices
}

func (l *Looks) choose(name string) {
	l.name = name
	l.reload()
	if err := l.folder.Choose(name); err != nil {
		l.shell().Say(themes.Warning, "The theme will not be remembered: "+err.Error())
	}
}
