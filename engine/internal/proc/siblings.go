package proc

import (
	"sync"

	"golang.org/x/sys/unix"
)

// Siblings knows the sessions of children that run at the same time. No process can join another's session, so
// the search for one child's descendants skips those of the others. The zero value is ready for use, and nil knows none.
type Siblings struct {
	sessions sync.Map
}

// add records a session until remove is called. Its leader must not be reaped before that, or the id could be reused.
func (s *Siblings) add(session int) (remove func()) {
	if s == nil {
		return func() {}
	}
	s.sessions.Store(session, true)
	return func() { s.sessions.Delete(session) }
}

// hasOther reports whether a process is in a recorded session other than own.
func (s *Siblings) hasOther(pid, own int) bool {
	if s == nil || pid == own {
		return false
	}
	if _, leads := s.sessions.Load(pid); leads {
		return true
	}
	session, err := unix.Getsid(pid)
	_, found := s.sessions.Load(session)
	return err == nil && found && session != own
}
