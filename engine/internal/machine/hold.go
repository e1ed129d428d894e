package machine

import (
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Held makes a visit wait before its call, for a usage limit that another run of its tree has met.
type Held struct {
	Visit int  `json:"visit"`
	Wait  Wait `json:"wait"`
}

// Hold keeps a visit from calling its agent before the wait is over, or hands it to a fallback agent if the wait is long.
func (m Machine) Hold(v *Visit, wait Wait, now time.Time) []Event {
	agents := m.Loop.AgentsOf(m.Loop.Node(v.Node))
	i := slices.IndexFunc(agents, func(a *loop.Agent) bool { return a.Name != v.Agent && !m.State.limited[a.Name].After(now) })
	if i >= 0 && wait.Until.Sub(now) > agents[0].RateLimit.FallbackAfter {
		return []Event{{HandedOver: &Handover{Visit: v.Index, To: agents[i].Name, Until: wait.Until}}}
	}
	return []Event{{Held: &Held{Visit: v.Index, Wait: wait}}}
}

func (s *State) applyHeld(e *Held) error {
	v, err := s.mutableVisit(e.Visit)
	if err == nil {
		v.Wait = &e.Wait
		s.addWaitNotice(v.Node, v.Wait)
	}
	return err
}
