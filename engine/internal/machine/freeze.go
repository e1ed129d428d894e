package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Freeze records the hash that a frozen file must keep.
type Freeze struct {
	Hash string
	Gate string // empty for an answered question
	At   time.Time
}

// Broken returns the frozen files that have changed, in name order.
func (m Machine) Broken() ([]string, error) {
	var broken []string
	for _, file := range slices.Sorted(maps.Keys(m.State.Freezes)) {
		hash, err := m.World.Hash(file)
		if err != nil {
			return nil, err
		}
		f := m.State.Freezes[file]
		unfrozen := f.Gate == "" && f.Hash == "" && m.Loop.Rules.DeletedAnswerIsUnfrozen
		if hash != f.Hash && !unfrozen {
			broken = append(broken, file)
		}
	}
	return broken, nil
}

// Restored records that a person has put a frozen file back.
func (m Machine) Restored(file string) []Event { return []Event{{Noted: "restored " + file}} }

// freezePark returns the park that a changed frozen file causes, or nil.
func (m Machine) freezePark() (*Park, error) {
	broken, err := m.Broken()
	if err != nil || len(broken) == 0 {
		return nil, err
	}
	return &Park{Cause: ByFreeze, Reason: strings.Join(broken, ", ") + " changed after being frozen"}, nil
}

// gateDroppedBy returns the gate whose freeze and decision are dropped when a person moves the run to that node, or "".
func (m Machine) gateDroppedBy(to *loop.Node) string {
	if to.Kind == loop.Gate && m.State.Gates[to.ID].InForce {
		if m.Loop.Rules.DecisionDropsOnlyWithFreeze && len(m.frozenBy(to.ID)) == 0 {
			return ""
		}
		return to.ID
	}
	if to.Writes != "" {
		return m.State.Freezes[m.Loop.Artifact(to.Writes).File].Gate
	}
	return ""
}

// frozenBy returns the files that a gate holds frozen, in name order.
func (m Machine) frozenBy(gate string) []string {
	var files []string
	for file, f := range m.State.Freezes {
		if f.Gate == gate && gate != "" {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// gateFiles returns the files that approving a gate freezes.
func (m Machine) gateFiles(gate *loop.Node) []string {
	var files []string
	for _, name := range gate.Freezes {
		files = append(files, m.Loop.Artifact(name).File)
	}
	return files
}

// humanFreezeCheck refreezes changed question files as they stand. It returns
// a problem for each other changed file whose gate is not among dropped.
func (m Machine) humanFreezeCheck(dropped ...string) (events []Event, problems []string, err error) {
	broken, err := m.Broken()
	if err != nil {
		return nil, nil, err
	}
	for _, file := range broken {
		gate := m.State.Freezes[file].Gate
		switch {
		case gate == "":
			hash, err := m.World.Keep(file)
			if err != nil {
				return nil, nil, err
			}
			events = append(events, Event{Refrozen: &FileHash{File: file, Hash: hash}},
				Event{Warned: file + " changed after its answer, and is frozen again as it stands"})
		case !slices.Contains(dropped, gate):
			problems = append(problems, fmt.Sprintf(
				"%s changed after the gate %s froze it; restore it, or make a move that drops the freeze", file, gate))
		}
	}
	return events, problems, nil
}
