package machine

// exitCancelled is the exit code of a branch that fail_fast ended, as of any process that got TERM.
const exitCancelled = 143

// Fan is what the visit of a parallel runs.
type Fan struct {
	Branches []string `json:"branches"`
	Max      int      `json:"max,omitempty"`
	FailFast bool     `json:"failFast,omitempty"`

	begun int // branches
	exit  int // of the first that failed
}

func (f Fan) doomed() bool { return f.FailFast && f.exit != 0 }

// due reports whether the machine has a move to make while that many branches are open.
func (f Fan) due(open int) bool {
	return open == 0 || f.begun < len(f.Branches) && (f.Max == 0 || open < f.Max || f.doomed())
}

// branchOut opens the next branch of a parallel or, when all have ended, closes it.
func (m Machine) branchOut(v *Visit) ([]Event, error) {
	if v.fan.begun == len(v.fan.Branches) {
		return m.route(m.node(), v, &Closed{Visit: v.Index, Call: &Call{Exit: v.fan.exit}}, v.fan.exit)
	}
	opened, err := m.opening(m.Loop.Node(v.fan.Branches[v.fan.begun]), "")
	opened.Parent, opened.List = v.Index, m.node().List
	events := []Event{{Opened: opened}}
	// Even a branch that never starts has its visit, so that no placeholder reads an earlier round's.
	if v.fan.doomed() {
		events = append(events, m.Cancel(len(m.State.Visits)+1)...)
	}
	return events, err
}

// Doomed reports whether an open visit is a branch that fail_fast is to end.
func (m Machine) Doomed(v *Visit) bool {
	return v.Parent > 0 && m.State.End == nil && m.State.Visit(v.Parent).fan.doomed()
}

// Cancel closes a doomed branch. Its process, if it had one, has ended.
func (m Machine) Cancel(index int) []Event {
	return []Event{{Closed: &Closed{Visit: index, Outcome: Cancelled, Call: &Call{Exit: exitCancelled}}}}
}

// branched tells a parallel's visit that a branch has opened or closed.
func (s *State) branched(branch *Visit) error {
	if branch.Parent == 0 {
		return nil
	}
	parent, err := s.amend(branch.Parent)
	switch {
	case err != nil:
	case branch.EndedAt.IsZero():
		parent.fan.begun++
	case parent.fan.exit == 0 && branch.Exit != nil:
		parent.fan.exit = *branch.Exit
	}
	return err
}

// steered returns the open visit of an each or a parallel, or nil.
func (s *State) steered() *Visit {
	if len(s.open) > 0 {
		if v := s.Visit(s.open[0]); v.Kind.Traits().Container {
			return v
		}
	}
	return nil
}
