package viewer

import (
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
	patch := ""
	if err == nil {
		patch, err = r.Patch(req.Context(), r.now, before, after)
	}
	return changesOf(patch, err), nil
}

func serveRunChanges(w http.ResponseWriter, req *http.Request, r run) {
	change, err := r.Change(req.Context(), r.now)
	patch := ""
	if err == nil && len(change.Files) > 0 {
		patch, err = r.Patch(req.Context(), r.now, change.From, change.To)
	}
	writeJSON(w, req, changesOf(patch, err))
}

// changesOf cuts a long patch at the end of a line. A failure is an answer too, so that the page does not run git again and again.
func changesOf(patch string, err error) changes {
	if err != nil {
		return changes{Unknown: err.Error()}
	}
	if len(patch) <= longestPatch {
		return changes{Patch: patch}
	}
	return changes{Patch: patch[:strings.LastIndexByte(patch[:longestPatch], '\n')+1], Cut: true}
}
