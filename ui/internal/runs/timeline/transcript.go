package timeline

import (
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
)

// visitKey names a visit among those of all runs.
type visitKey struct {
	handle *engine.Run
	index  int
}

// loadTranscript points the transcript's view at the selected visit, if that is a prompt's.
func (v *Tab) loadTranscript() {
	visit, key := v.Selected(), visitKey{}
	if visit != nil && visit.Kind == loop.Prompt && visit.Launched() {
		key = visitKey{v.handle, visit.Index}
	}
	switch {
	case key == v.transcriptOf:
	case key.handle == nil:
		v.transcript.Show(nil)
	default:
		v.transcript.Show(v.handle.Transcript(visit))
	}
	v.transcriptOf = key
	v.transcript.Refresh(atWork(v.snap, visit))
}

func (v *Tab) onTranscript() bool { return v.noOutput() == "" && v.shownPage() == transcriptPage }

// shareWithTranscript gives the keys of three of the diff's actions a meaning on the transcript's page.
func (v *Tab) shareWithTranscript(a action.Action) action.Action {
	var do func()
	switch a.KeyList() {
	case "Enter":
		a.Name, do = "Open or close the tool call, or show the hidden lines", v.transcript.Toggle
	case "]":
		a.Name, do = "Go to the next tool call or change", func() { v.transcript.Choose(1) }
	case "[":
		a.Name, do = "Go to the previous tool call or change", func() { v.transcript.Choose(-1) }
	default:
		return a
	}
	inDiff := a
	a.Disabled = func() string {
		if v.onTranscript() {
			return ""
		}
		return inDiff.DisabledReason()
	}
	a.Do = func() {
		if v.onTranscript() {
			do()
		} else {
			inDiff.Do()
		}
	}
	return a
}

func (v *Tab) copyTranscript(all bool) {
	v.transcript.Copy(all, func(text string, err error) {
		if err != nil {
			v.window.Say(themes.Error, "not copied: "+err.Error())
			return
		}
		v.copy(text)
	})
}
