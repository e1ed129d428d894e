package start

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/newfiles"
)

const loopSuffix = ".loop.yaml"

func (s *Screen) pickExample() {
	names, _ := fs.Glob(examples.FS, "*"+loopSuffix) // Only a malformed pattern fails.
	choices := make([]dialog.Choice, len(names))
	for i, file := range names {
		text, _ := examples.FS.ReadFile(file) // It was just listed.
		name := strings.TrimSuffix(file, loopSuffix)
		summary, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		choices[i] = choiceWithSummary(name, summary, func() { s.askName(name, func(path string) map[string]string { return exampleFiles(file, path) }) })
	}
	s.Window.OpenDialog(dialog.Pick("Choose an example", choices))
}

func (s *Screen) pickPreset() {
	var choices []dialog.Choice
	for _, preset := range examples.Presets() {
		choices = append(choices, choiceWithSummary(preset.Name, preset.Summary, func() { s.askParams(preset, map[string]string{}) }))
	}
	s.Window.OpenDialog(dialog.Pick("Choose a preset", choices))
}

// choiceWithSummary returns a choice whose name includes the first sentence of summary, so that a search matches it
// too.
func choiceWithSummary(name, summary string, do func()) dialog.Choice {
	summary, _, _ = strings.Cut(summary, ". ")
	return dialog.Choice{Name: fmt.Sprintf("%-16s %s", name, strings.TrimSuffix(summary, ".")), Do: do}
}

// askParams asks for each param that has no value yet, and then for the file's name.
func (s *Screen) askParams(preset examples.Preset, values map[string]string) {
	if len(values) == len(preset.Params) {
		if _, err := preset.Render(values); err != nil {
			s.Window.Say(themes.Error, err.Error())
		} else {
			s.askName(preset.Name, func(path string) map[string]string {
				files, _ := preset.Files(path, values) // Render has accepted the values.
				return files
			})
		}
		return
	}
	param := preset.Params[len(values)]
	title := fmt.Sprintf("%s: %d of %d", preset.Name, len(values)+1, len(preset.Params))
	var box *dialog.Box
	box = dialog.Prompt(title, preset.Summary+"\n\nGive "+param.Help+".", param.Default, func(value string) {
		box.Done(nil)
		values[param.Name] = value
		s.askParams(preset, values)
	})
	s.Window.OpenDialog(box)
}

// askName asks for a file name, creates the files of a loop of that name, and opens it. It asks again if that fails.
func (s *Screen) askName(suggestion string, filesFor func(path string) map[string]string) {
	var box *dialog.Box
	box = dialog.Prompt("Name the new loop", "It is written to NAME"+loopSuffix+" in "+s.Dir+".", suggestion, func(name string) {
		path := strings.TrimSuffix(name, loopSuffix) + loopSuffix
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.Dir, path)
		}
		s.Pump.Go(func(context.Context) {
			err := createFiles(path, filesFor(path))
			s.Pump.Post(func() {
				box.Done(err)
				if err == nil {
					s.OpenLoop(path)
				}
			})
		})
	})
	s.Window.OpenDialog(box)
}

// exampleFiles returns the text of an example under path, and beside it those of its subloops.
func exampleFiles(name, path string) map[string]string {
	files := map[string]string{}
	read := func(path string) ([]byte, error) {
		text, err := examples.FS.ReadFile(filepath.Base(path))
		if err == nil {
			files[path] = string(text)
		}
		return text, err
	}
	text, _ := examples.FS.ReadFile(name) // It was just listed.
	loop.Parse(path, text, loop.Options{ReadFile: read})
	files[path] = string(text)
	return files
}

// createFiles writes the loop file at path, and the files that it names.
func createFiles(path string, files map[string]string) error {
	if err := newfiles.CheckFree(path); err != nil {
		return err
	}
	return newfiles.Create(files)
}

func emptyLoop(path string) map[string]string { return map[string]string{path: ""} }
