package protocol

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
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
	if latest.File == "" {
		return "", refuse(r.Path(a.FileAt(max(s.Attempts(artifact), 1))) + " has not been written")
	}
	verdict, err := r.Judge(ctx, s, latest)
	if err == nil && len(verdict.Problems) > 0 {
		err = refuse(verdict.Problems...)
	}
	return "ok", err
}
