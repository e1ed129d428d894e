package proc

import (
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"
)

const (
	interruptGrace  = time.Second     // the time between INT and TERM
	termGrace       = 2 * time.Second // the time between TERM and KILL
	killWait        = 5 * time.Second // how long to wait after KILL for a process that is stuck in the kernel
	maxPollInterval = 50 * time.Millisecond
)

// identity distinguishes a process from a later one that reuses its id.
type identity struct {
	pid     int
	started int64
}

// process is one live process.
type process struct {
	identity
	parent, group, session int
}

// processTree is a child process and all of its descendants.
type processTree struct {
	mark     string
	leader   int       // the unreaped child, which leads a session; 0 in a sweep
	began    time.Time // just before the leader started
	siblings *Siblings
	// known remembers the members found so far, since some can be found only through a parent that may exit.
	known map[identity]bool
}

// interrupt sends INT to the leader's group, and waits up to interruptGrace for the leader to exit.
func (t *processTree) interrupt() {
	_, _ = t.members() // This remembers the members while their parents are alive. If it fails, so does end.
	t.signal(nil, syscall.SIGINT)
	for sentAt, pause := time.Now(), time.Millisecond; time.Since(sentAt) < interruptGrace; pause = min(2*pause, maxPollInterval) {
		time.Sleep(pause)
		if _, live := liveProcess(t.leader); !live {
			return
		}
	}
}

// end sends TERM to every member, and KILL to those that are still running after termGrace.
func (t *processTree) end() error {
	// List the members before signalling them, while the parents are still alive to identify their children.
	members, err := t.members()
	if err != nil || len(members) == 0 {
		t.signal(nil, syscall.SIGKILL)
		return err
	}
	t.signal(members, syscall.SIGTERM)
	t.signal(members, syscall.SIGCONT) // a stopped process cannot act on TERM
	termSentAt := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, maxPollInterval) {
		time.Sleep(pause)
		members, err = t.members()
		if err != nil || len(members) == 0 {
			t.signal(nil, syscall.SIGKILL)
			return err
		}
		if time.Since(termSentAt) > termGrace+killWait {
			return fmt.Errorf("process %d is still running and cannot be stopped; stop it yourself, then try again", members[0].pid)
		}
		if time.Since(termSentAt) > termGrace {
			t.signal(members, syscall.SIGKILL)
		}
	}
}

// signal sends sig once to the leader's group and to each member outside that group.
// Errors are ignored, because the next call of members shows what is still running.
func (t *processTree) signal(members []process, sig syscall.Signal) {
	if t.leader != 0 {
		_ = syscall.Kill(-t.leader, sig)
	}
	for _, p := range members {
		if p.group != t.leader {
			p.signal(sig)
		}
	}
}

func (p process) signal(sig syscall.Signal) {
	// On Linux the handle keeps referring to the same process, so the id cannot be reused between the check and the signal.
	handle, err := os.FindProcess(p.pid)
	if err != nil {
		return
	}
	if now, ok := liveProcess(p.pid); ok && now.identity == p.identity {
		_ = handle.Signal(sig)
	}
	_ = handle.Release()
}

// members finds the live processes that carry the mark, their descendants, and those in their sessions.
// The leader started a new session, so a session that has one member contains only members.
func (t *processTree) members() ([]process, error) {
	others, err := candidates(t.leader, t.began, t.siblings)
	if err != nil || len(others) == 0 {
		return nil, err
	}
	own := ownSession()
	others = slices.DeleteFunc(others, func(p process) bool { return p.session == own })

	var members []process
	pids, sessions := map[int]bool{}, map[int]bool{t.leader: true}
	addMembers := func(belongs func(process) bool) bool {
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
	isRelated := func(p process) bool { return pids[p.parent] || p.session > 1 && sessions[p.session] }
	addMembers(func(p process) bool {
		return t.known[p.identity] || isRelated(p) || hasMark(readEnviron(p.pid), t.mark)
	})
	for grew := true; grew; {
		grew = addMembers(isRelated)
	}
	t.known = make(map[identity]bool, len(members))
	for _, p := range members {
		t.known[p.identity] = true
	}
	return members, nil
}
