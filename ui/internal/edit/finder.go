package edit

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/finder"
	"github.com/loopdesk/loopdesk/ui/internal/newfiles"
)

// pickFileToOpen lets the user open any file of the project, or make a new one. The files that the current loop refers
// to come first, and then the loops.
func (w *Workspace) pickFileToOpen() {
	var used []string
	for _, path := range w.referencedFiles() {
		used = append(used, w.relative(path))
	}
	box, ready := dialog.Search("Open a file", "part of a name, or the path of a new file")
	w.window.OpenDialog(box)
	w.pump.Go(func(ctx context.Context) {
		names, complete := finder.List(ctx, w.dir)
		loops := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !loop.IsFileName(name) })
		index, note := finder.NewIndex(slices.Concat(used, Loops(w.dir), loops), names), ""
		if !complete {
			note = fmt.Sprintf("Only the nearest %d files are listed. Any other opens by its path.", len(names))
		}
		w.pump.Post(func() { ready(func(text string) []dialog.Choice { return w.fileChoices(index, used, text) }, note) })
	})
}

func (w *Workspace) fileChoices(index *finder.Index, used []string, text string) (choices []dialog.Choice) {
	names := index.Find(strings.TrimPrefix(text, "./"))
	for _, name := range names {
		choice := dialog.Choice{Name: name, Do: func() { w.Open(w.absolute(name), loop.Pos{}) }}
		if slices.Contains(used, name) {
			choice.Detail = "used by the loop"
		}
		choices = append(choices, choice)
	}
	if text == "" || strings.HasSuffix(text, "/") || slices.Contains(names, filepath.Clean(text)) {
		return choices
	}
	// It stands among the first rows, so that it can be seen however many names match.
	const row = 5
	create := dialog.Choice{Name: "+ " + text, Detail: "create or open this path", Do: func() { w.openOrCreate(w.absolute(text)) }}
	return slices.Insert(choices, min(len(choices), row), create)
}

// openOrCreate shows a file, after making an empty one if there is none.
func (w *Workspace) openOrCreate(path string) {
	w.pump.Go(func(context.Context) {
		var err error
		if newfiles.CheckFree(path) == nil {
			err = newfiles.Create(map[string]string{path: ""})
		}
		w.pump.Post(func() {
			if err != nil {
				w.window.Say(themes.Error, err.Error())
			} else {
				w.Open(path, loop.Pos{})
			}
		})
	})
}
