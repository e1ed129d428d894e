package dialogs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/review"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
)

// gateReading is what the review screen needs from the run's folder.
type gateReading struct {
	review.Gate
	draft    review.Draft
	draftErr error
}

func (p *Presenter) gateDialog(r *runs.Run, w reading) needDialog {
	handle, snap := r.Handle, r.Snap
	drafts, latest := review.NewDraftFile(handle.Dir(), snap.At), w.gate.draft
	var screen *review.Screen
	var decidedHere atomic.Bool
	screen = review.New(w.gate.Gate, w.gate.draft, review.Host{
		ReadWork: func(done func(review.Work)) {
			fetch(p, done, func(ctx context.Context) review.Work { return readWork(ctx, handle, snap) })
		},
		ReadChanges: func(from, to string, done func(review.Changes)) {
			fetch(p, done, func(ctx context.Context) review.Changes { return readChanges(ctx, handle, snap, from, to) })
		},
		ReadFile: func(tree, path string, done func(string)) { p.readFile(handle, snap, tree, path, done) },
		SaveDraft: func(draft review.Draft) {
			latest = draft
			drafts.Set(draft)
			p.pump.Go(func(ctx context.Context) { p.flushDraft(ctx, drafts) })
		},
		Decide: func(d engine.Decision) {
			if p.refuseUnsaved(screen.Box, r, slices.Sorted(maps.Keys(d.Seen))...) {
				return
			}
			nextRound := review.Draft{Viewed: maps.Clone(latest.Viewed)}
			decidedHere.Store(true)
			p.move(r, screen.Box, func(ctx context.Context) (engine.Snapshot, error) {
				after, err := handle.Decide(ctx, d)
				decidedHere.Store(err == nil)
				if err == nil {
					drafts.Set(nextRound)
					p.flushDraft(ctx, drafts)
				}
				return after, err
			})
		},
		Edit:       func(file string) { p.edit(r, file) },
		OpenDialog: p.window.OpenDialog,
	})
	if w.gate.draftErr != nil {
		screen.Warn(w.gate.draftErr.Error())
	}
	ended := func(wasOpen bool) {
		stillWaits := r.Snap.Phase() == engine.AtGate && len(r.Snap.Visits) == len(snap.Visits)
		if !stillWaits && !decidedHere.Load() && latest.HasWords() {
			p.tellOfKeptDraft(snap.At, drafts.Path(), wasOpen)
		}
	}
	return needDialog{box: screen.Box, update: func(w reading) { screen.Update(w.gate.Gate) }, ended: ended}
}

// tellOfKeptDraft says that a gate no longer waits for the user's review. If they were in it, a dialog takes the keys
// that they may still be typing.
func (p *Presenter) tellOfKeptDraft(gate, path string, wasOpen bool) {
	if near, err := filepath.Rel(p.tracker.Folders.Work, path); err == nil && filepath.IsLocal(near) {
		path = near
	}
	text := "The gate " + gate + " was settled elsewhere, so your draft was not sent. It comes back if the gate has another round, and is kept in\n" + path
	if wasOpen {
		p.window.OpenDialog(dialog.Message("Your review was not sent", text))
	} else {
		p.window.Say(themes.Warning, text)
	}
}

// fetch calls read off the goroutine that draws, and then done on it.
func fetch[T any](p *Presenter, done func(T), read func(context.Context) T) {
	p.pump.Go(func(ctx context.Context) {
		result := read(ctx)
		p.pump.Post(func() { done(result) })
	})
}

func (p *Presenter) flushDraft(ctx context.Context, drafts *review.DraftFile) {
	if err := drafts.Flush(); err != nil {
		p.tracker.Report(ctx, fmt.Errorf("the draft of your review cannot be saved, and will not outlast this window: %w", err))
	}
}

func readWork(ctx context.Context, handle *engine.Run, snap engine.Snapshot) review.Work {
	found, err := handle.Review(ctx, snap)
	if err != nil {
		return review.Work{Review: engine.Review{NoChanges: err.Error()}}
	}
	work := review.Work{Review: found}
	if found.Answer != nil {
		work.AnswerText, err = handle.Stdout(found.Answer)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			work.AnswerText = "It cannot be read: " + err.Error()
		}
	}
	if len(found.Baselines) > 0 {
		work.Changes = readChanges(ctx, handle, snap, found.Baselines[0].Tree, found.Tree)
	}
	return work
}

func readChanges(ctx context.Context, handle *engine.Run, snap engine.Snapshot, from, to string) review.Changes {
	patch, err := handle.Patch(ctx, snap, from, to)
	if err != nil {
		return review.Changes{Err: err}
	}
	files, err := diffview.Parse(patch)
	return review.Changes{Files: files, Err: err}
}

func readGate(handle *engine.Run, snap engine.Snapshot, moves []engine.Move) (gateReading, error) {
	show, err := handle.Show(snap)
	if err != nil {
		show = err.Error()
	}
	g := gateReading{Gate: review.Gate{
		Visit: snap.Latest(snap.At), Label: handle.Label(snap), Show: show, Ask: snap.Loop.Node(snap.At).Ask,
		Figures: display.Join(" · ", display.Duration(snap.Busy), display.TokensOf(snap.Usage, " tokens"), snap.Usage.Cost()),
	}}
	for _, v := range snap.SinceHuman() {
		if !v.EndedAt.IsZero() {
			g.Since = append(g.Since, display.VisitRow(snap, v, 44))
		}
	}
	g.draft, g.draftErr = readDraft(handle, snap)
	var files []string
	for _, move := range moves {
		if move.Kind == engine.MoveGate {
			g.Choices, files = append(g.Choices, move), append(files, move.Freezes...)
		}
	}
	last, _ := snap.Gates[snap.At].Last()
	for _, file := range files {
		d := review.Document{File: file}
		// With no hash an approval is refused, and a rejection is still possible.
		d.Text, d.Hash, err = handle.Read(file)
		if err != nil {
			d.Text = err.Error()
		}
		if hash := last.Judged[file]; hash != "" {
			before, err := handle.Stored(hash)
			if err != nil {
				return g, err
			}
			d.Before = &before
		}
		g.Documents = append(g.Documents, d)
	}
	return g, nil
}

// readDraft returns the gate's draft. One of an earlier round loses only the words that the last decision carried.
func readDraft(handle *engine.Run, snap engine.Snapshot) (review.Draft, error) {
	file := review.NewDraftFile(handle.Dir(), snap.At)
	draft, err := file.Read()
	if err != nil {
		aside, renameErr := file.SetAside()
		return review.Draft{}, errors.Join(fmt.Errorf("the draft of your review cannot be read (%w), and is kept as %s", err, aside), renameErr)
	}
	if last, decided := snap.Gates[snap.At].Last(); decided && draft.Visit != snap.Latest(snap.At).Index {
		draft = draft.WithoutSent(last.Note, last.Comments)
	}
	return draft, nil
}
