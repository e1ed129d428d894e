package protocol

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Validate runs an artifact's guard on its latest file, and refuses with what the guard finds.
func Validate(ctx context.Context, r *engine.Run, artifact string) (Text, error) {
	s, err := r.Snapshot()
	if err != nil {
		return "", err
	}
	a := s.Loop.Artifact(artifact)
	if a == nil {
		var names []string
		for _, a := range s.Loop.Artifacts {
			names = append(names, a.Name)
		}
		return "", refuse(fmt.Sprintf("the loop has no artifact %q; it has %s", artifact, cmp.Or(strings.Join(names, ", "), "none")))
	}
	documents, err := r.Documents(s)
	if err != nil {
		return "", err
	}
	var latest engine.Document
	for _, d := range documents {
		if d.Artifact == artifact && d.Hash != "" {
			latest = d
		}
	}
	if s.Loop.IterwardShapes && a.PerAttempt() {
		latest = engine.Document{Artifact: artifact}
		latest.File, err = highestNumbered(r.Dir(), a)
		if err != nil {
			return "", err
		}
	}
	if latest.File == "" {
		return "", refuse(r.Path(a.FileAt(max(s.Attempts(artifact), 1))) + " has not been written")
	}
	verdict, err := r.Judge(ctx, s, latest)
	if err == nil && len(verdict.Problems) > 0 {
		err = refuse(verdict.Problems...)
	}
	return "ok", err
}

// highestNumbered returns the artifact's file with the highest attempt, dispatched or not, or "" if dir has none.
func highestNumbered(dir string, a *loop.Artifact) (string, error) {
	entries, err := os.ReadDir(dir)
	before, _, _ := strings.Cut(a.File, "{attempt}")
	highest, file := 0, ""
	for _, entry := range entries {
		rest := strings.TrimPrefix(entry.Name(), before)
		// The text after the attempt may begin with a digit too, so every length of the number is tried.
		for end := 1; end <= len(rest); end++ {
			if n, err := strconv.Atoi(rest[:end]); err == nil && n > highest && a.FileAt(n) == entry.Name() {
				highest, file = n, entry.Name()
			}
		}
	}
	return file, err
}
