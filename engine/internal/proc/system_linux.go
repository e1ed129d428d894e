package proc

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// Process ids cannot wrap around within pidWrapTime, so until then
	// every descendant's id lies between the leader's and the newest one.
	pidWrapTime = 200 * time.Millisecond
	// With more than maxProbes ids to try, listing /proc is cheaper.
	maxProbes = 256
	// maxRounds limits the search for new processes on a machine that never stops starting them.
	maxRounds = 16
)

// Fields of /proc/PID/stat, counted from the one after the name; see proc_pid_stat(5).
const (
	statState      = 0
	statParent     = 1
	statGroup      = 2
	statSession    = 3
	statThreads    = 17
	statStarted    = 19
	statCodeEnd    = 24
	statExitSignal = 35
)

func childAttributes(interrupt bool) *syscall.SysProcAttr {
	if interrupt {
		return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGINT}
	}
	// TERM lets an agent end the tools that it runs in other groups.
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
}

// awaitExit waits for a child to end, without reaping it.
func awaitExit(pid int) {
	var info unix.Siginfo
	for err := error(unix.EINTR); errors.Is(err, unix.EINTR); {
		err = unix.Waitid(unix.P_PID, pid, &info, unix.WEXITED|unix.WNOWAIT, nil)
	}
}

// hasExited reports whether a child has ended, without reaping it. That costs less than to ask /proc.
func hasExited(pid int) bool {
	var info unix.Siginfo
	err := unix.Waitid(unix.P_PID, pid, &info, unix.WEXITED|unix.WNOWAIT|unix.WNOHANG, nil)
	return err == nil && info.Signo != 0
}

// candidates lists the live processes that may descend from the leader, or all of them if leader is 0.
func candidates(leader int, began time.Time, siblings *Siblings) ([]process, error) {
	excluded := siblings.excludes(leader)
	var found []process
	seen, newest := leader-1, newestPid()
	if leader == 0 || time.Since(began) > pidWrapTime || newest < leader || newest-leader > maxProbes {
		all, err := siblings.list()
		if err != nil {
			return nil, err
		}
		found = slices.Clone(all.others)
		for _, pid := range all.bySession[leader] {
			if p, ok := liveProcess(pid); ok {
				found = append(found, p)
			}
		}
		seen, newest = all.newest, newestPid()
	}
	// A daemon may fork and exit while the list is read, so go on until no id is new.
	for round := 0; round < maxRounds && newest > seen; round++ {
		for pid := seen + 1; pid <= newest; pid++ {
			if excluded(pid) || pid == leader && hasExited(pid) {
				continue
			}
			if p, ok := liveProcess(pid); ok && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
		seen, newest = newest, newestPid()
	}
	if leader != 0 && len(found) > 0 {
		if stat := readStat(leader); stat != nil {
			found = slices.DeleteFunc(found, func(p process) bool { return p.started < stat.number(statStarted) })
		}
	}
	return found, nil
}

// list returns a listing that began after this call did.
func (s *Siblings) list() (listing, error) {
	asked := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest.began.After(asked) {
		return s.latest, nil
	}
	all, own := listing{began: time.Now(), newest: newestPid(), bySession: map[int][]int{}}, ownSession()
	dir, err := os.Open("/proc")
	if err != nil {
		return listing{}, fmt.Errorf("cannot list processes: %w", err)
	}
	names, err := dir.Readdirnames(0)
	if err := errors.Join(err, dir.Close()); err != nil {
		return listing{}, fmt.Errorf("cannot list processes: %w", err)
	}
	for _, name := range names {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		switch session, ok := s.sibling(pid, own); {
		case session != 0:
			all.bySession[session] = append(all.bySession[session], pid)
		case ok:
			if p, live := liveProcess(pid); live {
				all.others = append(all.others, p)
			}
		}
	}
	s.latest = all
	return all, nil
}

// newestPid returns the process id that was assigned last, or 0 if the system does not report it.
func newestPid() int {
	line := strings.TrimSpace(readLine("/proc/loadavg"))
	pid, _ := strconv.Atoi(line[strings.LastIndexByte(line, ' ')+1:])
	return pid
}

// liveProcess describes the process with that id. It returns false for a process that has ended, and for a thread.
func liveProcess(pid int) (process, bool) {
	stat := readStat(pid)
	if stat == nil || stat.ended() || stat.number(statExitSignal) == -1 {
		return process{}, false
	}
	return process{
		identity: identity{pid: pid, started: stat.number(statStarted)},
		parent:   int(stat.number(statParent)),
		group:    int(stat.number(statGroup)),
		session:  int(stat.number(statSession)),
	}, true
}

// Suspended reports whether a process has been stopped by a signal, as by Ctrl-Z.
func Suspended(pid int) bool {
	stat := readStat(pid)
	return stat != nil && stat[statState] == "T"
}

// readEnviron returns a process's environment, separated by NULs, or nil if it cannot be read.
func readEnviron(pid int) []byte {
	// During an exec the environment reads as empty, so retry until the process has loaded its code.
	for tries, loaded := 0, false; tries < 100; tries++ {
		data, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
		if err != nil || loaded || bytes.HasSuffix(data, []byte{0}) {
			return data
		}
		stat := readStat(pid)
		if stat == nil || stat.ended() || stat.number(statSession) == 0 {
			break
		}
		loaded = stat.number(statCodeEnd) != 0
		if !loaded {
			time.Sleep(time.Millisecond)
		}
	}
	return nil
}

type statFields []string

func readStat(pid int) statFields {
	line := readLine("/proc/" + strconv.Itoa(pid) + "/stat")
	// The name may itself hold spaces and brackets.
	fields := strings.Fields(line[strings.LastIndexByte(line, ')')+1:])
	if len(fields) <= statExitSignal {
		return nil
	}
	return fields
}

func (s statFields) number(field int) int64 {
	n, _ := strconv.ParseInt(s[field], 10, 64)
	return n
}

// ended reports whether the process has exited. A zombie whose other threads still run has not.
func (s statFields) ended() bool {
	return s[statState] == "X" || s[statState] == "Z" && s.number(statThreads) <= 1
}

// readLine reads a one-line file of /proc with only three system calls, because it runs for every child.
func readLine(path string) string {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	var buf [2048]byte
	n, _ := unix.Read(fd, buf[:])
	_ = unix.Close(fd)
	return string(buf[:max(n, 0)])
}

// growPipe raises a pipe's capacity to pipeCapacity. If the system refuses, the pipe is only slower.
func growPipe(pipe uintptr) { _, _ = unix.FcntlInt(pipe, unix.F_SETPIPE_SZ, pipeCapacity) }

// outputPipe is like os.Pipe, but leaves the child's end blocking and unknown to Go's poller, which would wake a thread for it.
func outputPipe() (r, w *os.File, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	if _, err := unix.FcntlInt(uintptr(ends[0]), unix.F_SETFL, unix.O_NONBLOCK); err != nil {
		return nil, nil, errors.Join(os.NewSyscallError("fcntl", err), unix.Close(ends[0]), unix.Close(ends[1]))
	}
	return os.NewFile(uintptr(ends[0]), "|0"), os.NewFile(uintptr(ends[1]), "|1"), nil
}
