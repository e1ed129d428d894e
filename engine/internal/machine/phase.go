package machine

// Phase is what a run is doing or waiting for.
type Phase string

// The phases of a run.
const (
	Ready      Phase = "ready"      // the next visit can open
	Running    Phase = "running"    // a visit is open for a driver to carry out
	Sleeping   Phase = "sleeping"   // until the time that the supervisor set
	Consulting Phase = "consulting" // the supervisor is being consulted
	External   Phase = "external"   // a dispatch waits for its document
	Asking     Phase = "questions"  // questions wait for answers
	AtGate     Phase = "gate"
	Parked     Phase = "parked"
	Paused     Phase = "paused"    // before a visit, at a breakpoint or on request
	Resting    Phase = "resting"   // at a stop that has human moves
	AtChildren Phase = "children"  // the children that are left all wait for a person
	Picking    Phase = "pick"      // a person is to pick the child that is merged
	Finishing  Phase = "finishing" // the run has ended, and its finally node has not
	Ended      Phase = "ended"
)

// Waits reports whether only a person, or a program acting for one, can move the run on.
func (p Phase) Waits() bool {
	return p != Ready && p != Running && p != Sleeping && p != Consulting && p != Finishing && p != Ended
}

// Phase returns what the run is doing or waiting for.
func (s *State) Phase() Phase {
	switch {
	case OwedFinally(s) != "":
		return Finishing
	case s.End != nil:
		return Ended
	case s.Park != nil:
		return Parked
	case s.OpenSubloop() != nil:
		return s.subloopPhase(s.OpenSubloop())
	case len(s.open) > 0:
		return s.Visit(s.open[0]).phase(len(s.open) - 1)
	case s.Wait != nil:
		return Sleeping
	case s.Consult != nil:
		return Consulting
	case len(s.Pending()) > 0:
		return Asking
	case s.paused:
		return Paused
	}
	return Ready
}
