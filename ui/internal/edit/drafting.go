package edit

import (
	"slices"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// LoopToChange returns the path of the current loop, or "" if it is the starter loop and has never been edited.
func (w *Workspace) LoopToChange() string {
	if w.loop.isUntouchedStarter() && w.copyOf == "" {
		return ""
	}
	return w.pathOf(w.loop)
}

// OpenTexts returns the text of each open file, by path.
func (w *Workspace) OpenTexts() map[string]string {
	texts := map[string]string{}
	for _, f := range w.files {
		if !f.isUntouchedStarter() || w.copyOf != "" {
			texts[w.pathOf(f)] = f.Buffer().Text()
		}
	}
	return texts
}

// ReplaceText gives a file a new text as one undo step. If the file is not open, it is opened from unopened, and not shown.
func (w *Workspace) ReplaceText(path, text string, unopened *editor.Buffer) {
	at := slices.IndexFunc(w.files, func(f *file) bool { return w.pathOf(f) == path })
	var f *file
	if at >= 0 {
		f = w.files[at]
	} else {
		f = w.add(unopened, loop.IsFileName(path))
	}
	f.Do(func() { f.Buffer().SetText(text) })
}
