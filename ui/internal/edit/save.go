package edit

import (
	"fmt"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// Leave calls then once each file is saved, or the user has chosen to drop its changes.
func (s *Workspace) Leave(then func()) {
	var ask func(files []*file)
	ask = func(files []*file) {
		if len(files) > 0 {
			s.settle(files[0], func() { ask(files[1:]) })
			return
		}
		s.keeper.settled = true
		then()
	}
	ask(slices.Clone(s.files))
}

// settle calls then once f is saved, or the user has chosen to drop its changes.
func (s *Workspace) settle(f *file, then func()) {
	if !f.Buffer().Dirty() {
		then()
		return
	}
	s.show(f)
	s.shell.Open(dialog.Confirm("Unsaved text", s.name(f)+" has changes that are not saved.",
		dialog.Choice{Name: "Save them", Do: func() { s.save(f, then) }},
		dialog.Choice{Name: "Drop them", Do: then}))
}

func (s *Workspace) saveFront() {
	f := s.front
	s.save(f, func() { s.shell.Say(themes.OK, "Saved "+s.name(f)) })
}

func (s *Workspace) save(f *file, then func()) {
	buffer := f.Buffer()
	write := func() {
		if err := buffer.Save(); err != nil {
			s.shell.Say(themes.Error, err.Error())
			return
		}
		f.outdated = ""
		s.changed()
		then()
	}
	if buffer.Path() == "" {
		s.askPath("Save as", starterName, func(path string) error { return s.saveAs(f, path) }, func(string) { then() })
	} else if change := buffer.Probe()(); buffer.Behind(change) && !change.Gone() {
		s.askWhichText(f, dialog.Choice{Name: "Overwrite it with my text", Do: write})
	} else {
		write()
	}
}

func (s *Workspace) saveAs(f *file, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists: choose another name", path)
	}
	if err := f.Buffer().SaveAs(path); err != nil {
		return err
	}
	if f == s.loop {
		s.loopPath = path
	}
	s.watchFiles()
	s.changed()
	return nil
}

// reload takes in a change that another program made.
func (s *Workspace) reload(f *file, then func()) {
	var err error
	if buffer := f.Buffer(); buffer.ChangedOnDisk() {
		f.Do(func() { err = buffer.Reload() })
	}
	if err != nil {
		s.shell.Say(themes.Error, err.Error())
		return
	}
	f.outdated = ""
	then()
}
