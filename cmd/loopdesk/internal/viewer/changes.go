package viewer

import (
	"errors"
	"net/http"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

const longestPatch = 1 << 20

// changes is what a visit or a run did to the project's files.
type changes struct {
	Patch   string `json:"patch"`
	Cut     bool   `json:"cut,omitempty"`
	Unknown string `json:"unknown,omitempty"` // why there is no patch
}

func readVisitChanges(req *http.Request, r run, v *engine.Visit) (changes, error) {
	before, after, err := r.VisitTrees(req.Context(), r.now, v)
	if errors.Is(err, engine.ErrNoCheckpoint) {
		return changes{Unknown: err.Error()}, nil
	} else if err != nil {
		return changes{}, err
	}
	patch, err := r.Patch(req.Context(), r.now, before, after)
	return changesOf(patch), err
}

// changesOf cuts a long patch at the end of a line.
func changesOf(patch string) changes {
	if len(patch) <= longestPatch {
		return changes{Patch: patch}
	}
	return changes{Patch: patch[:strings.LastIndexByte(patch[:longestPatch], '\n')+1], Cut: true}
}
