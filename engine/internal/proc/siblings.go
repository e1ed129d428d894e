package proc

import (
	"errors"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Siblings knows the sessions of children that run at the same time. No process can join another's session, so
// the search for one child's descendants skips those of the others. The zero value is ready for use.
type Siblings struct {
	sessions sync.Map

	mu     sync.Mutex // held while the processes are listed
	latest listing
}

// listing is the system's processes at one time. Children that end together share one.
type listing struct {
	began     time.Time
	newest    int           // the process id that was assigned last when it began
	bySession map[int][]int // the ids of the processes in the siblings' sessions
	others    []process     // the other processes that may descend from a child
}

// add records a session until remove is called. Its leader must not be reaped before that, or the id could be reused.
func (s *Siblings) add(session int) (remove func()) {
	s.sessions.Store(session, true)
	return func() { s.sessions.Delete(session) }
}

// sibling returns the recorded session that a process is in, or 0. ok is false for a process that can descend from no
// child: one that is gone, one in own, which is this process's session, and one in no session, as the kernel's are.
func (s *Siblings) sibling(pid, own int) (session int, ok bool) {
	if _, leads := s.sessions.Load(pid); leads {
		return pid, true
	}
	session, err := unix.Getsid(pid)
	if _, found := s.sessions.Load(session); found {
		return session, true
	}
	return 0, !errors.Is(err, unix.ESRCH) && session != 0 && session != own
}

// excludes returns a quick test for the processes that cannot descend from leader.
func (s *Siblings) excludes(leader int) func(pid int) bool {
	own := ownSession()
	return func(pid int) bool {
		session, ok := s.sibling(pid, own)
		return !ok || session != 0 && session != leader
	}
}

func ownSession() int {
	session, _ := unix.Getsid(0) // It cannot fail for the calling process.
	return session
}
