package proc

import (
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	grace    = 2 * time.Second // from TERM to KILL
	killWait = 5 * time.Second // a process stuck in the kernel is given up after this
	maxPause = 50 * time.Millisecond
)

// identity tells a process from a later one with the same id.
type identity struct {
	pid     int
	started int64
}

// process is one live process.
type process struct {
	identity
	parent, group, session int
}

// family is a child and all that descends from it.
type family struct {
	mark   string
	leader int       // the unreaped child, which leads a session; 0 in a sweep
	began  time.Time // just before the leader started
	// known keeps members that were found only through a parent that has since ended.
	known map[identity]bool
}

// end asks every member to stop, and kills those that have not after the grace.
func (f *family) end() error {
	// Look before signalling, while parents are still there to show whose children are whose.
	members, err := f.members()
	if err != nil || len(members) == 0 {
		f.signal(nil, syscall.SIGKILL)
		return err
	}
	f.signal(members, syscall.SIGTERM)
	f.signal(members, syscall.SIGCONT) // a stopped process cannot act on TERM
	asked := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, maxPause) {
		time.Sleep(pause)
		members, err = f.members()
		if err != nil || len(members) == 0 {
			f.signal(nil, syscall.SIGKILL)
			return err
		}
		if time.Since(asked) > grace+killWait {
			return fmt.Errorf("process %d is still running and cannot be ended; end it yourself, then try again", members[0].pid)
		}
		if time.Since(asked) > grace {
			f.signal(members, syscall.SIGKILL)
		}
	}
}

// signal reaches the leader's group and each member outside it, once.
// A failure shows in the next look at who is left.
func (f *family) signal(members []process, sig syscall.Signal) {
	if f.leader != 0 {
		_ = syscall.Kill(-f.leader, sig)
	}
	for _, p := range members {
		if p.group != f.leader {
			p.signal(sig)
		}
	}
}

func (p process) signal(sig syscall.Signal) {
	// On Linux the handle stays with the process it was opened on, so the check cannot go stale.
	handle, err := os.FindProcess(p.pid)
	if err != nil {
		return
	}
	if now, ok := inspect(p.pid); ok && now.identity == p.identity {
		_ = handle.Signal(sig)
	}
	_ = handle.Release()
}

// members finds the live processes that carry the mark, and their kin. The leader began a new
// session, so any session with a member in it holds nothing but members.
func (f *family) members() ([]process, error) {
	others, err := candidates(f.leader, f.began)
	if err != nil || len(others) == 0 {
		return nil, err
	}
	ownSession, err := unix.Getsid(0)
	if err != nil {
		return nil, fmt.Errorf("cannot read the session id: %w", err)
	}
	others = slices.DeleteFunc(others, func(p process) bool { return p.session == ownSession })

	var members []process
	pids, sessions := map[int]bool{}, map[int]bool{f.leader: true}
	adopt := func(belongs func(process) bool) bool {
		before := len(members)
		others = slices.DeleteFunc(others, func(p process) bool {
			if !belongs(p) {
				return false
			}
			members, pids[p.pid], sessions[p.session] = append(members, p), true, true
			return true
		})
		return len(members) > before
	}
	isKin := func(p process) bool { return pids[p.parent] || p.session > 1 && sessions[p.session] }
	adopt(func(p process) bool { return f.known[p.identity] || isKin(p) || hasMark(environ(p.pid), f.mark) })
	for grew := true; grew; {
		grew = adopt(isKin)
	}
	f.known = make(map[identity]bool, len(members))
	for _, p := range members {
		f.known[p.identity] = true
	}
	return members, nil
}
