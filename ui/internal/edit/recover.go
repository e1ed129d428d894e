package edit

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// keepPause is the rest between two writes of the drafts.
const keepPause = 300 * time.Millisecond

// keeper is the state of copying unsaved texts to where a crash leaves them.
type keeper struct {
	drafts      *editor.Drafts
	spent       []editor.Draft // to be discarded once the present texts are kept
	busy, again bool
	warned      bool
	settled     bool // the user has saved or dropped every text, to quit
}

// draftPath is what a file's drafts go by. Those of a new loop go by its folder.
func (s *Workspace) draftPath(f *file) string { return cmp.Or(f.Buffer().Path(), s.dir) }

func (s *Workspace) unsavedTexts() (drafts []editor.Draft) {
	for _, f := range s.files {
		if f.Buffer().Dirty() && !s.keeper.settled {
			drafts = append(drafts, editor.Draft{Path: s.draftPath(f), Text: f.Buffer().Text()})
		}
	}
	return drafts
}

func (k *keeper) write(drafts, spent []editor.Draft) error {
	err := k.drafts.Keep(drafts)
	for _, old := range spent {
		if err == nil {
			err = old.Discard()
		}
	}
	return err
}

// keep writes the drafts off the drawing goroutine: at once, and again after a pause if a text has changed since.
func (s *Workspace) keep() {
	k := &s.keeper
	k.again = k.busy
	if k.busy {
		return
	}
	drafts, spent := s.unsavedTexts(), k.spent
	k.busy, k.spent = true, nil
	s.pump.Go(func(ctx context.Context) {
		err := k.write(drafts, spent)
		pause(ctx, keepPause)
		s.pump.Post(func() {
			if err != nil && !k.warned {
				s.shell.Say(themes.Warning, err.Error()+". Save often")
			}
			k.busy, k.warned = false, err != nil
			if k.again {
				s.keep()
			}
		})
	})
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// Rescue keeps the texts that were neither saved nor dropped, and names what to open to get them back, or gives "".
// Call it once the pump has ended.
func (s *Workspace) Rescue() (string, error) {
	drafts := s.unsavedTexts()
	var paths []string
	for _, draft := range drafts {
		paths = append(paths, draft.Path)
	}
	return strings.Join(paths, " and "), errors.Join(s.keeper.write(drafts, s.keeper.spent), s.keeper.drafts.Close())
}

// offerDrafts asks about each text of f that an earlier IDE left unsaved, the newest on top.
func (s *Workspace) offerDrafts(f *file) {
	path, text := s.draftPath(f), f.Buffer().Text()
	s.pump.Go(func(context.Context) {
		for _, draft := range slices.Backward(s.keeper.drafts.Find(path)) {
			if draft.Text == text {
				_ = draft.Discard() // If it stays, the next look finds it just as needless.
				continue
			}
			info, err := os.Stat(path)
			overtaken := err == nil && !info.IsDir() && info.ModTime().After(draft.Time)
			s.pump.Post(func() { s.offerDraft(f, draft, overtaken) })
		}
	})
}

func (s *Workspace) offerDraft(f *file, draft editor.Draft, overtaken bool) {
	question := "The IDE ended with changes to " + s.name(f) + " that were not saved, on " + draft.Time.Format("2 January at 15:04") + "."
	if overtaken {
		question += " The file has changed since."
	}
	spend := func() {
		s.keeper.spent = append(s.keeper.spent, draft)
		s.keep()
	}
	s.shell.Open(dialog.Confirm("Recover unsaved text", question,
		dialog.Choice{Name: "Recover them", Detail: "Ctrl-Z undoes it", Do: func() {
			if !slices.Contains(s.files, f) { // A loop has taken the place of the blank one.
				s.files = append(s.files, f)
			}
			s.show(f)
			s.shell.Show(loopTab)
			f.Do(func() { f.Buffer().SetText(draft.Text) })
			spend()
		}},
		dialog.Choice{Name: "Drop them", Do: spend}))
}
