package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/examples"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs/dialogs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

const tourFile = "tour.loop.yaml"

// desk is the root primitive. It shows the user's window or the tour's, which has a folder of its own.
type desk struct {
	*workbench.Window // of the window on show
	pump              *screen.Pump
	looks             *workbench.ThemeSwitcher
	sizes             *workbench.Sizes
	name              string // of the user's folder
	detach            func(runDir string) error
	windows           []window // the user's first
	openingTour       bool
}

// Draw shows the window, and tells in the terminal's title what needs a person.
func (d *desk) Draw(screen tcell.Screen) {
	title, waiting := d.name+" · loopdesk", 0
	for _, w := range d.windows {
		waiting += w.runs.dialogs.Waiting()
	}
	if waiting > 0 {
		title = dialogs.NeedYou(waiting) + " · " + title
	}
	d.pump.SetTitle(title)
	d.Window.Draw(screen)
}

// add makes a window.
func (d *desk) add(at place) window {
	w := assemble(d, at)
	d.windows = append(d.windows, w)
	return w
}

func (d *desk) show(w window) {
	d.Window = w.bench
	d.Focus(func(tview.Primitive) {})
}

// home shows the start screen of the user's folder.
func (d *desk) home() {
	d.show(d.windows[0])
	d.windows[0].start.Show()
}

// tour shows the tour's window. The first time, it writes the tour to a scratch folder in the background.
func (d *desk) tour() {
	if d.openingTour {
		return
	}
	if len(d.windows) > 1 {
		d.show(d.windows[1])
		return
	}
	d.openingTour = true
	d.pump.Go(func(context.Context) {
		var at place
		dir, err := examples.Tour()
		if err == nil {
			at, err = locate(Options{Path: filepath.Join(dir, tourFile), WorkDir: dir})
		}
		d.pump.Post(func() {
			if err != nil {
				d.tourOpened(dir, err)
				return
			}
			d.add(at).edit.LoadThen(at.file, func(err error) { d.tourOpened(dir, err) })
		})
	})
}

func (d *desk) tourOpened(dir string, err error) {
	d.openingTour = false
	if err != nil {
		d.Say(themes.Error, "Cannot open the tour: "+err.Error())
		return
	}
	d.show(d.windows[1])
	d.Say(themes.OK, "F5 starts the tour, in the scratch folder "+dir+".\nCtrl-P and “Start screen” lead back to your own folder.")
}

func (d *desk) quit() { d.leave(d.windows) }

// leave asks in each window about what would be lost, the last first, and then quits.
func (d *desk) leave(windows []window) {
	if len(windows) == 0 {
		d.pump.Quit()
		return
	}
	last := len(windows) - 1
	d.show(windows[last])
	d.CloseFullScreen()
	windows[last].leave(func() { d.leave(windows[:last]) })
}

// close ends every window. Its error names the files that had unsaved text.
func (d *desk) close() (err error) {
	d.pump.Quit()
	for _, w := range d.windows {
		kept, keepErr := w.edit.SaveDrafts()
		if kept != "" && keepErr == nil {
			keepErr = fmt.Errorf("the IDE ended with unsaved text, which is offered when you next open %s", kept)
		}
		err = errors.Join(err, keepErr)
	}
	return err
}
