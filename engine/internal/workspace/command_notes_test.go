package workspace

import (
	"path/filepath"
	"testing"
)

func TestOnlyTheLocksOfACommandThatWasCutOffAreRemoved(t *testing.T) {
	const noted, later = "202001010000", "202001010001"
	for name, c := range map[string]struct {
		note, lock, lockTime string
		holdsIndex, removed  bool
	}{
		"the packed refs":                  {note: "cut-1", lock: "packed-refs.lock", lockTime: noted, removed: true},
		"a ref, after a kill":              {note: "2147483647-1", lock: "refs/heads/x.lock", lockTime: noted, removed: true},
		"the index":                        {note: "cut-1", lock: "index.lock", lockTime: noted, holdsIndex: true, removed: true},
		"an index that it did not lock":    {note: "cut-1", lock: "index.lock", lockTime: noted},
		"a lock that was taken later":      {note: "cut-1", lock: "packed-refs.lock", lockTime: later},
		"a command that is still going on": {note: "$PPID-1", lock: "packed-refs.lock", lockTime: noted},
	} {
		t.Run(name, func(t *testing.T) {
			script := "cd .git; mkdir loopdesk-commands; note=loopdesk-commands/" + c.note + "; "
			if c.holdsIndex {
				script += `printf %s "$(pwd -P)/index" >$note; `
			}
			repo := repoAfter(t, script+"touch -t "+noted+" $note; touch -t "+c.lockTime+" "+c.lock)
			if err := repo.SetRef(t.Context(), "refs/heads/other", "HEAD"); err != nil {
				t.Fatal(err)
			}
			if removed := !exists(filepath.Join(repo.commonDir, c.lock)); removed != c.removed {
				t.Errorf("removed is %v", removed)
			}
		})
	}
}
