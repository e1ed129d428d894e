package review

import (
	"maps"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// mode says what the keys go to.
type mode int

const (
	reading mode = iota
	searching
	commenting
	deciding
)

// Screen is the review screen of one visit of a gate. Its methods belong to the goroutine that draws.
type Screen struct {
	Box *dialog.Box

	host  Host
	gate  Gate
	draft Draft

	work     *Work              // It is nil until the work has been read.
	readings int                // The answer to an earlier reading than the last is dropped.
	shown    bool               // It is true once the work has been on the screen.
	baseline int                // It is an index of work.Baselines.
	changes  map[string]Changes // These are the changes that have been read, by the tree of their baseline.

	pages       []*page // The first is the summary.
	current     int
	withViews   []*page // These are the pages that have a view, the oldest first.
	summary     widget.Pager
	entries     []entry
	list        widget.List
	listFocused bool
	listHidden  bool
	sideBySide  bool

	mode     mode
	text     *tview.TextArea // It edits a comment or the note.
	editing  int             // It is the index in the draft of the comment that is being edited.
	deleted  []DraftComment
	search   *widget.Field
	query    string
	decision decision

	message    widget.Span // It stays until the next key.
	clickAreas widget.ClickAreas
}

// New returns the screen for a gate, and starts to read the work.
func New(gate Gate, draft Draft, host Host) *Screen {
	s := &Screen{host: host, gate: gate, draft: draft, search: widget.NewField()}
	s.Box = dialog.Custom(s)
	s.Box.OnOpen = func() {
		if s.work != nil {
			s.readWork()
		}
	}
	if draft.Values == nil {
		s.draft.Values = map[string]string{}
	}
	if draft.Viewed == nil {
		s.draft.Viewed = map[string]bool{}
	}
	if draft.Visit != gate.Visit.Index && (draft.Note != "" || len(draft.Comments) > 0) {
		s.Warn("What you wrote in an earlier round was never sent, and is kept. It goes with this decision unless you delete it.")
	}
	s.buildPages()
	s.readWork()
	return s
}

// Warn shows a warning until the next key.
func (s *Screen) Warn(text string) { s.message = widget.Span{Role: themes.Warning, Text: text} }

// Update shows a later reading of the same gate.
func (s *Screen) Update(gate Gate) {
	changed := !maps.Equal(gate.hashes(), s.gate.hashes())
	s.gate = gate
	s.summary.Set(s.summaryRows)
	if changed {
		s.buildPages()
		s.workChanged("A document has changed since this gate opened. Read it again before you decide.")
	}
}

func (s *Screen) readWork() {
	s.readings++
	number := s.readings
	s.host.ReadWork(func(work Work) {
		if number == s.readings {
			s.setWork(work)
		}
	})
}

// setWork shows a reading of the work. If the files are not those that were shown, it shows the difference.
func (s *Screen) setWork(work Work) {
	old := s.work
	if old != nil && old.Tree == work.Tree && old.Changes.Err == nil {
		return
	}
	s.work, s.baseline, s.changes = &work, 0, map[string]Changes{}
	if len(work.Baselines) > 0 {
		s.changes[work.Baselines[0].Tree] = work.Changes
	}
	changed := old != nil && s.shown && old.Tree != work.Tree
	if changed && old.Tree != "" && work.Tree != "" {
		work.Baselines = append(work.Baselines, engine.Baseline{Name: "what I saw", Tree: old.Tree})
		s.setBaseline(len(work.Baselines) - 1)
	} else {
		s.buildPages()
	}
	if changed {
		for i := range work.Checks { // Every check ran before the gate opened.
			work.Checks[i].Stale = true
		}
		s.workChanged("Files have changed since you saw them. Read the difference before you decide; b shows all the work again.")
	}
	if s.decision.waitsForWork {
		s.decision.waitsForWork = false
		s.submitUnlessUnseen()
	}
}

// base returns the baseline that the files are compared with, which is zero if there is none.
func (s *Screen) base() engine.Baseline {
	if s.work == nil || len(s.work.Baselines) == 0 {
		return engine.Baseline{}
	}
	return s.work.Baselines[s.baseline]
}

func (s *Screen) setBaseline(index int) {
	s.baseline = index
	s.buildPages()
	work, from := s.work, s.base().Tree
	if _, read := s.changes[from]; read {
		return
	}
	s.host.ReadChanges(from, work.Tree, func(changes Changes) {
		if work != s.work {
			return
		}
		s.changes[from] = changes
		if from == s.base().Tree {
			s.buildPages()
			if len(changes.Files) > 0 && s.mode == reading {
				s.showPage(max(s.current, 1+len(s.gate.Documents)))
			}
		}
	})
}

// saveDraft hands the draft to the host, and shows it wherever it appears.
func (s *Screen) saveDraft() {
	s.draft.Visit = s.gate.Visit.Index
	s.host.SaveDraft(s.draft)
	s.summary.Set(s.summaryRows)
}
