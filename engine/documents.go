package engine

import (
	"context"
	"errors"
	"io/fs"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// Document is a file of an artifact, as it is on disk.
type Document struct {
	Artifact string
	File     string // its name in the run folder
	Hash     string // its SHA-256; empty if it does not exist
	FrozenBy string // the gate that froze it, if one did
	Broken   bool   // it changed after it was frozen
}

// Documents lists the files of the run's artifacts, one for each attempt where attempts have their own.
func (r *Run) Documents(s Snapshot) ([]Document, error) {
	var documents []Document
	for _, a := range s.Loop.Artifacts {
		attempts := 1
		if a.PerAttempt() {
			attempts = s.Attempts(a.Name)
		}
		for attempt := 1; attempt <= attempts; attempt++ {
			file := a.FileAt(attempt)
			hash, err := r.folder.Hash(file)
			if err != nil {
				return nil, err
			}
			freeze, frozen := s.Freezes[file]
			documents = append(documents, Document{
				Artifact: a.Name, File: file, Hash: hash, FrozenBy: freeze.Gate, Broken: frozen && freeze.Hash != hash,
			})
		}
	}
	return documents, nil
}

// Verdict is what a guard says of a document: a status, or problems.
type Verdict struct {
	Status   string
	Problems []string
}

// Judge runs a document's guard. It changes nothing.
func (r *Run) Judge(ctx context.Context, s Snapshot, d Document) (Verdict, error) {
	a := s.Loop.Artifact(d.Artifact)
	if a == nil {
		return Verdict{}, machine.Refuse("the loop has no artifact " + d.Artifact)
	}
	status, problems, err := r.machine(ctx, s).World.Guard(a, d.File, machine.GuardValidate)
	return Verdict{Status: status, Problems: problems}, err
}

// Grouped puts problems of the form "FILE § SECTION: TEXT" under a heading for each section, and the rest under "other:".
func Grouped(problems []string) []string { return document.Group(problems) }

// GroupedByPrefix is like Grouped, but takes whatever comes before a line's first ": " as its heading.
func GroupedByPrefix(problems []string) []string { return document.GroupByPrefix(problems) }

// Read returns the text of a file in the run folder, and the SHA-256 of the very bytes that it came from.
func (r *Run) Read(file string) (text, hash string, err error) {
	data, err := r.folder.Read(file)
	if err != nil {
		return "", "", err
	}
	return document.Text(data), store.Sum(data), nil
}

// Stored returns the text that a document or question had when the run recorded that hash for it.
func (r *Run) Stored(hash string) (string, error) {
	data, err := r.folder.Get(hash)
	return document.Text(data), err
}

// Show returns the rendered `show` of the gate that the run waits at, or "" if it has none.
func (r *Run) Show(s Snapshot) (string, error) {
	n := s.Loop.Node(s.At)
	if s.Phase() != AtGate || n.Show == nil {
		return "", nil
	}
	return n.Show.Render(render.OnDisk(r.folder, s.Loop, s.State, s.Latest(n.ID)).Value)
}

// Label returns the rendered label of the gate that the run waits at, or "" if it waits at none.
// A placeholder that has no value stays as it is written, because the gate can be decided without it.
func (r *Run) Label(s Snapshot) string {
	if s.Phase() != AtGate {
		return ""
	}
	return render.OnDisk(r.folder, s.Loop, s.State, s.Latest(s.At)).Label()
}

// Question is a pending question, read from its file.
type Question struct {
	ID      string
	File    string
	Text    string
	Options []Option
}

// Option is one of the answers that a question offers.
type Option struct {
	Key  string // A, B, …
	Text string
}

// Questions returns the questions that wait for an answer.
func (r *Run) Questions(s Snapshot) ([]Question, error) {
	if err := ledger.RecoverQuestions(r.folder, r.path, s.State); err != nil {
		return nil, err
	}
	var questions []Question
	for _, pending := range s.Pending() {
		data, err := r.folder.Read(pending.File)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		parsed := document.ParseQuestion(data)
		q := Question{ID: pending.ID, File: pending.File, Text: parsed.Text}
		for _, o := range parsed.Options {
			q.Options = append(q.Options, Option{Key: o.Key, Text: o.Text})
		}
		questions = append(questions, q)
	}
	return questions, nil
}
