package viewer

import (
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

type child struct {
	Visit   int               `json:"visit"` // of its subloop
	Item    string            `json:"item"`
	Run     string            `json:"run,omitempty"`
	State   engine.ChildState `json:"state"`
	Tone    tone              `json:"tone"`
	Reason  string            `json:"reason,omitempty"`
	Branch  string            `json:"branch,omitempty"`
	Usage   engine.Usage      `json:"usage"`
	Started time.Time         `json:"started,omitzero"`
	Ended   time.Time         `json:"ended,omitzero"`
}

func children(s engine.Snapshot, ofRun tone) []child {
	var all []child
	for _, c := range s.Children {
		all = append(all, child{
			Visit: c.Visit, Item: c.Item.String(), Run: c.Run, State: c.State, Tone: childTone(c.State, ofRun),
			Reason: c.Reason, Branch: c.Branch, Usage: c.Usage, Started: c.StartedAt, Ended: c.EndedAt,
		})
	}
	return all
}

// childTone gives a child that is under way the tone of its parent.
func childTone(state engine.ChildState, ofRun tone) tone {
	switch state {
	case engine.ChildOK:
		return toneGood
	case engine.ChildFailed, engine.ChildUnmerged:
		return toneBad
	case engine.ChildWaiting, engine.ChildOffered:
		return toneWaiting
	case engine.ChildPending, engine.ChildSkipped, engine.ChildCancelled:
		return toneStopped
	default:
		return ofRun
	}
}
