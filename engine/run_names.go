package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// LastRun is the name of the run that was started last, leaving out children. A run that has this id comes first.
const LastRun = "last"

// resolve returns the path of the run that ref names: a path as it is, or else the run in runsDir that has that id,
// is the last one, or alone has an id that begins so. If there is none, the path is that of a run with the id ref.
func resolve(ref, runsDir string) (string, error) {
	if strings.ContainsRune(ref, filepath.Separator) || ref == "run.json" || isRunFolder(ref) {
		return ref, nil
	}
	exact := filepath.Join(runsDir, ref)
	if exists(exact) {
		return exact, nil
	}
	ids := idsFor(ref, runsDir)
	switch {
	case len(ids) == 0 && ref == LastRun:
		return "", machine.Refuse("there is no last run, since " + runsDir + " has no runs")
	case len(ids) == 0:
		return exact, nil
	case len(ids) == 1:
		return filepath.Join(runsDir, ids[0]), nil
	}
	const mostListed = 20
	lines := []string{fmt.Sprintf("%d runs begin with %s; name one of them:", len(ids), ref)}
	for _, id := range ids[:min(len(ids), mostListed)] {
		lines = append(lines, "  "+machine.Visible(id))
	}
	if len(ids) > mostListed {
		lines = append(lines, "  … loopdesk runs lists them all")
	}
	return "", errors.New(strings.Join(lines, "\n"))
}

func isRunFolder(dir string) bool { return exists(store.Folder(dir).JournalPath()) }

// idsFor returns the ids in runsDir that a short name may stand for. A child is left out if its parent is among them.
func idsFor(name, runsDir string) []string {
	entries, _ := runFolders(runsDir) // A folder that cannot be listed has no run to offer.
	if name == LastRun {
		return lastStarted(runsDir, entries)
	}
	var ids []string
	for _, e := range entries {
		id := e.Name()
		parent := parentByName(id)
		if !strings.HasPrefix(id, name) || strings.HasPrefix(id, ".") {
			continue
		}
		if !strings.HasPrefix(parent, name) || !isChild(runsDir, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// parentByName returns the id of the run that a child with this id would belong to, or nothing.
func parentByName(id string) string {
	parent, numbered := strings.CutSuffix(strings.TrimRight(id, "0123456789"), ".")
	if !numbered || strings.HasSuffix(id, ".") {
		return ""
	}
	return parent
}

// isChild reports whether a run is the child of a run beside it. A person may name two runs v1 and v1.2,
// so the first record decides. If that cannot be read, the name does.
func isChild(runsDir, id string) bool {
	parent := parentByName(id)
	if parent == "" || !exists(filepath.Join(runsDir, parent)) {
		return false
	}
	journal, err := store.Folder(filepath.Join(runsDir, id)).OpenJournal(os.O_RDONLY)
	if err != nil {
		return true
	}
	defer func() { _ = journal.Close() }()
	child := true
	_ = journal.Read(func(first machine.Record) error {
		child = slices.ContainsFunc(first.Events, func(e machine.Event) bool {
			return e.Started != nil && e.Started.ID == id && e.Started.Parent != nil
		})
		return fs.SkipAll // Any error ends the reading.
	})
	return child
}

// lastStarted returns the id of the run that was started last, if there is one. No run began after its journal was last
// written, so it reads the journals in that order and soon stops. An unreadable run counts as started when it was last written:
// it is better to report that than to act on an older run.
func lastStarted(runsDir string, entries []fs.DirEntry) []string {
	const clockSlack = 2 * time.Second // Some file systems round their times.
	written := map[string]time.Time{}
	var ids []string
	for _, e := range entries {
		info, err := os.Stat(store.Folder(filepath.Join(runsDir, e.Name())).JournalPath())
		if err == nil && info.Size() > 0 && !strings.HasPrefix(e.Name(), ".") {
			ids, written[e.Name()] = append(ids, e.Name()), info.ModTime()
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return written[b].Compare(written[a]) })
	var last []string
	var latest time.Time
	for _, id := range ids {
		if written[id].Add(clockSlack).Before(latest) {
			break
		} else if isChild(runsDir, id) {
			continue
		}
		started := written[id]
		if l := listing(filepath.Join(runsDir, id)); l.Err == nil {
			started = l.Snapshot.StartedAt
		}
		if started.After(latest) {
			last, latest = []string{id}, started
		}
	}
	return last
}
