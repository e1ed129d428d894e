package machine

// exitCancelled is the exit code of a branch that fail_fast ended. A shell reports the same for a process that got TERM.
const exitCancelled = 143

// Fan lists the branches of a parallel's visit, and tracks their progress.
type Fan struct {
	Branches []string `json:"branches"`
	Max      int      `json:"max,omitempty"`
	FailFast bool     `json:"failFast,omitempty"`

	begun int // how many branches have opened
	exit  int // the exit code of the first branch that failed
}

func (f Fan) failedFast() bool { return f.FailFast && f.exit != 0 }

// hasMove reports whether the machine can open a branch or close the parallel, given how many branches are open.
func (f Fan) hasMove(open int) bool {
	return open == 0 || f.begun < len(f.Branches) && (f.Max == 0 || open < f.Max || f.failedFast())
}

// advanceParallel opens the next branch of a parallel or, when all have ended, closes it.
func (m Machine) advanceParallel(v *Visit) ([]Event, error) {
	if v.fan.begun == len(v.fan.Branches) {
		return m.route(m.node(), v, &Closed{Visit: v.Index, Call: &Call{Exit: v.fan.exit}}, v.fan.exit)
	}
	// While other branches are open, the driver holds this one's call back, and parks once they have ended.
	if park := m.ParkIfOverBudget(); park != nil && len(m.State.open) == 1 && !v.fan.failedFast() {
		return park, nil
	}
	opened, err := m.newOpened(m.Loop.Node(v.fan.Branches[v.fan.begun]), "")
	opened.Parent, opened.List = v.Index, m.node().List
	events := []Event{{Opened: opened}}
	// Even a branch that never starts has its visit, so that no placeholder reads an earlier round's.
	if v.fan.failedFast() {
		events = append(events, m.Cancel(len(m.State.Visits)+1)...)
	}
	return events, err
}

// MustCancel reports whether an open visit is a branch that fail_fast must end, because another branch has failed.
func (m Machine) MustCancel(v *Visit) bool {
	return v.Parent > 0 && m.State.End == nil && m.State.Visit(v.Parent).fan.failedFast()
}

// Cancel closes a branch for which MustCancel is true. Its process, if it had one, must have ended.
func (m Machine) Cancel(index int) []Event {
	return []Event{{Closed: &Closed{Visit: index, Outcome: Cancelled, Call: &Call{Exit: exitCancelled}}}}
}

// updateParent records in a parallel's visit that one of its branches has opened or closed.
func (s *State) updateParent(branch *Visit) error {
	if branch.Parent == 0 {
		return nil
	}
	parent, err := s.mutableVisit(branch.Parent)
	switch {
	case err != nil:
	case branch.EndedAt.IsZero():
		parent.fan.begun++
	case parent.fan.exit == 0 && branch.Exit != nil:
		parent.fan.exit = *branch.Exit
	}
	return err
}

// openContainer returns the open visit of an each or a parallel, or nil.
func (s *State) openContainer() *Visit {
	if len(s.open) > 0 {
		if v := s.Visit(s.open[0]); v.Kind.Traits().Container {
			return v
		}
	}
	return nil
}
