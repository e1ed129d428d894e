package runs

import (
	"context"
	"sync"

	"github.com/loopdesk/loopdesk/engine"
)

// rereads is how often in a row a guard is run on a document that changes under it.
const rereads = 3

// judge runs the guards of a run, one at a time and once for each state of a
// document. A guard can be slow and can write files, so no goroutine that draws or follows may call it.
type judge struct {
	handle *engine.Run
	mu     sync.Mutex
	last   map[string]judgement // by file
}

type judgement struct {
	hash    string
	visits  int // a guard may see the same bytes otherwise at a later visit
	verdict engine.Verdict
}

// verdict is what the guard says of the document as it is now. With again, no earlier verdict will do.
func (j *judge) verdict(ctx context.Context, snap engine.Snapshot, d engine.Document, again bool) engine.Verdict {
	j.mu.Lock()
	defer j.mu.Unlock()
	_, hash, err := j.handle.Read(d.File)
	if err != nil {
		return problem(err.Error())
	}
	if last := j.last[d.File]; last.hash == hash && last.visits >= len(snap.Visits) && !again {
		return last.verdict
	}
	hash, verdict := j.settle(ctx, snap, d, hash)
	j.last[d.File] = judgement{hash, len(snap.Visits), verdict}
	return verdict
}

// settle runs the guard until the document is the same after it as before, and returns the hash that it was left with.
func (j *judge) settle(ctx context.Context, snap engine.Snapshot, d engine.Document, hash string) (string, engine.Verdict) {
	for range rereads {
		verdict, err := j.handle.Judge(ctx, snap, d)
		if err != nil {
			verdict = problem(err.Error())
		}
		before := hash
		_, hash, err = j.handle.Read(d.File)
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
