package runs

import (
	"context"
	"sync"

	"github.com/loopdesk/loopdesk/engine"
)

// guardTries is how often in a row a guard is run on a document that changes under it.
const guardTries = 3

// verdictCache lets a run's guards run one at a time, and once for each state of a document.
type verdictCache struct {
	mu     sync.Mutex
	byFile map[string]cachedVerdict
}

type cachedVerdict struct {
	hash    string
	visits  int // A guard may judge the same bytes otherwise at a later visit.
	verdict engine.Verdict
}

// Verdict returns what the guard says of the document as it is now. With fresh, it uses no earlier verdict.
// A guard can be slow and can write files, so no goroutine that draws or follows may call it.
func (r *Run) Verdict(ctx context.Context, snap engine.Snapshot, d engine.Document, fresh bool) engine.Verdict {
	cache := &r.verdicts
	cache.mu.Lock()
	defer cache.mu.Unlock()
	_, hash, err := r.Handle.Read(d.File)
	if err != nil {
		return problem(err.Error())
	}
	if last := cache.byFile[d.File]; last.hash == hash && last.visits >= len(snap.Visits) && !fresh {
		return last.verdict
	}
	hash, verdict := judgeUntilUnchanged(ctx, r.Handle, snap, d, hash)
	if cache.byFile == nil {
		cache.byFile = map[string]cachedVerdict{}
	}
	cache.byFile[d.File] = cachedVerdict{hash, len(snap.Visits), verdict}
	return verdict
}

// judgeUntilUnchanged runs the guard until the document is the same after it as before, and returns the document's last hash.
func judgeUntilUnchanged(ctx context.Context, handle *engine.Run, snap engine.Snapshot, d engine.Document, hash string) (string, engine.Verdict) {
	for range guardTries {
		verdict, err := handle.Judge(ctx, snap, d)
		if err != nil {
			verdict = problem(err.Error())
		}
		before := hash
		_, hash, err = handle.Read(d.File)
		if err != nil {
			return hash, problem(err.Error())
		}
		if hash == before {
			return hash, verdict
		}
	}
	return hash, problem(d.File + " changed each time that its guard ran, so it has no verdict; a guard must leave its document alone")
}

func problem(text string) engine.Verdict { return engine.Verdict{Problems: []string{text}} }
