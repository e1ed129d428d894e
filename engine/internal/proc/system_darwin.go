package proc

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// These are SSTOP and SZOMB of <sys/proc.h>.
const (
	stopped = 4
	zombie  = 5
)

func childAttributes(bool) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true}
}

// awaitExit waits for a child to end, without reaping it.
func awaitExit(pid int) {
	if awaitExitEvent(pid) == nil {
		return
	}
	// Kqueue has no event for a process that is already exiting, so poll instead.
	for _, live := liveProcess(pid); live; _, live = liveProcess(pid) {
		time.Sleep(time.Millisecond)
	}
}

func awaitExitEvent(pid int) error {
	queue, err := unix.Kqueue()
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(queue) }()
	events := []unix.Kevent_t{{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT}}
	if _, err := unix.Kevent(queue, events, nil, nil); err != nil {
		return err
	}
	for {
		if _, err := unix.Kevent(queue, nil, events, nil); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// candidates lists the live processes that may descend from the leader, or all of them if leader is 0.
func candidates(leader int, _ time.Time, siblings *Siblings) ([]process, error) {
	infos, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	if err != nil {
		return nil, fmt.Errorf("cannot list processes: %w", err)
	}
	var since int64
	for i := range infos {
		if leader != 0 && int(infos[i].Proc.P_pid) == leader {
			since = infos[i].Proc.P_starttime.Nano()
		}
	}
	var found []process
	excluded := siblings.excludes(leader)
	for i := range infos {
		if infos[i].Proc.P_starttime.Nano() < since || excluded(int(infos[i].Proc.P_pid)) {
			continue
		}
		if p, ok := processFromInfo(&infos[i]); ok {
			found = append(found, p)
		}
	}
	return found, nil
}

// liveProcess describes the process with that id. It returns false if the process has ended.
func liveProcess(pid int) (process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, false
	}
	return processFromInfo(info)
}

// Suspended reports whether a process has been stopped by a signal, as by Ctrl-Z.
func Suspended(pid int) bool {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && info.Proc.P_stat == stopped
}

func processFromInfo(info *unix.KinfoProc) (process, bool) {
	pid := int(info.Proc.P_pid)
	session, _ := unix.Getsid(pid)
	return process{
		identity: identity{pid: pid, started: info.Proc.P_starttime.Nano()},
		parent:   int(info.Eproc.Ppid),
		group:    int(info.Eproc.Pgid),
		session:  session,
	}, pid > 0 && info.Proc.P_stat != zombie
}

// readEnviron returns a process's arguments and then its environment, separated by NULs, or nil if they cannot be read.
func readEnviron(pid int) []byte {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	return data
}

// growPipe does nothing: macOS sizes a pipe by itself.
func growPipe(uintptr) {}

// outputPipe returns a pipe for a child's output.
func outputPipe() (r, w *os.File, err error) { return os.Pipe() }
