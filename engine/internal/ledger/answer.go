package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/google/renameio/v2"

	"github.com/loopdesk/loopdesk/engine/internal/check"
	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// An answer changes two files, the question and the journal, and the journal decides. Before the question is written, a backup
// marker names a stored copy of it. The question is then synced, and only then is the answer recorded.
// So a pending question that has a marker is to be put back, and the marker of an answered one means nothing.

// customOption is the option of an answer that chooses none of those offered.
const customOption = "custom"

func (w *world) Answer(q machine.Question, a machine.Answer) error {
	folder := w.ledger.Folder
	hasCheck := w.loop.Questions != nil && check.Own(w.loop.Questions.OnAnswer)
	if !hasCheck && w.loop.Rules.AnswerLeavesFile {
		return nil
	}
	if !w.answering {
		w.answering = true
		if err := w.undo(); err != nil { // An earlier answer may have been killed.
			return err
		}
	}
	data, err := folder.Read(q.File)
	// A question whose file was deleted must still be answerable, or the run would be stuck.
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return err
	}
	if err := backUp(folder, q); err != nil {
		return err
	}
	if hasCheck && !missing {
		err = w.runAnswerCheck(q, a)
	} else {
		err = folder.Replace(q.File, document.WithAnswer(data, a.Option, a.Text))
	}
	if err != nil {
		return err
	}
	return syncPaths(folder.Path(q.File), folder.Path())
}

func (w *world) runAnswerCheck(q machine.Question, a machine.Answer) error {
	path := w.ledger.Folder.Path(q.File)
	verdict, err := w.runCheck(check.Call{Check: w.loop.Questions.OnAnswer, Role: check.Answer, File: path, Context: check.Context{
		Question: &check.Question{ID: q.ID, File: path}, Option: cmp.Or(a.Option, customOption), Answer: a.Text,
	}})
	if len(verdict.Errors) > 0 {
		return &machine.Refusal{Reasons: verdict.Errors}
	}
	return err
}

// undo puts back the question files that a failed move has written.
func (w *world) undo() error {
	if !w.answering {
		return nil
	}
	return putBackPending(w.ledger.Folder, w.ledger.State)
}

// RecoverQuestions puts back the files of pending questions whose answer was killed before it was recorded.
// It leaves them alone if it cannot have the move lock at once, because that answer may still be under way.
func RecoverQuestions(folder store.Folder, runPath string, s *machine.State) error {
	if !slices.ContainsFunc(s.Pending(), func(q machine.Question) bool {
		_, err := os.Stat(markerPath(folder, q))
		return err == nil
	}) {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	lock, err := folder.LockMove(ctx)
	if err != nil {
		return nil // The next answer puts the files back in any case.
	}
	defer lock.Release()
	now := New(folder, runPath) // The answer may have been recorded since s was read.
	if err := now.Sync(); err != nil {
		return err
	}
	return putBackPending(folder, now.State)
}

// markerPath returns the path of a question's backup marker. The time tells it from a question of the same name in a fork.
func markerPath(folder store.Folder, q machine.Question) string {
	return folder.Private("unanswered-" + store.Sum(fmt.Append(nil, q.File, q.AskedAt.UnixMilli()))[:16])
}

// backUp stores a copy of a question, and writes its hash to the marker. The marker of a missing file is empty.
func backUp(folder store.Folder, q machine.Question) error {
	hash, err := folder.Keep(q.File)
	if err != nil {
		return err
	}
	if err := renameio.WriteFile(markerPath(folder, q), []byte(hash), 0o600, renameio.WithTempDir(folder.Private(""))); err != nil {
		return err
	}
	return syncPaths(folder.Private(""))
}

func putBackPending(folder store.Folder, s *machine.State) error {
	var all error
	for _, q := range s.Pending() {
		if err := putBack(folder, q); err != nil {
			all = errors.Join(all, fmt.Errorf("%s could not be put back: %w", q.File, err))
		}
	}
	return all
}

func putBack(folder store.Folder, q machine.Question) error {
	hash, err := os.ReadFile(markerPath(folder, q))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	// What is replaced is kept in the store, since a person may have written in the file after the kill.
	if now, err := folder.Keep(q.File); err != nil {
		return err
	} else if now != string(hash) {
		if err := restoreCopy(folder, q.File, string(hash)); err != nil {
			return err
		}
	}
	if err := syncPaths(folder.Path()); err != nil {
		return err
	}
	return os.Remove(markerPath(folder, q))
}

// restoreCopy replaces a file with the stored copy of that hash. For an empty hash it removes the file.
func restoreCopy(folder store.Folder, file, hash string) error {
	if hash == "" {
		return os.Remove(folder.Path(file))
	}
	data, err := folder.Get(hash)
	if err != nil {
		return err
	}
	return folder.Replace(file, data)
}

// syncPaths flushes files and folders to the disk. It skips those that are missing, since a hook may delete its question.
func syncPaths(paths ...string) error {
	for _, path := range paths {
		file, err := os.Open(path)
		if err == nil {
			err = errors.Join(file.Sync(), file.Close())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
