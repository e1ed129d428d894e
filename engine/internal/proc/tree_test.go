package proc

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets scripts use the test program as "$SELF detach ARGV…", since macOS has
// no setsid command, and as "$SELF drive TAG SCRIPT", a driver that can be killed.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "detach":
		_, _ = syscall.Setsid()
		panic(syscall.Exec(os.Args[2], os.Args[2:], os.Environ()))
	case len(os.Args) > 3 && os.Args[1] == "drive":
		env := []string{"PATH=" + os.Getenv("PATH"), "SELF=" + os.Args[0]}
		if _, err := Run(context.Background(), Spec{Argv: []string{"sh", "-c", os.Args[3]}, Env: env, Tag: os.Args[2]}); err != nil {
			panic(err)
		}
	default:
		m.Run()
	}
}

const (
	sleeper    = `/bin/sh -c 'echo $$ >pid; exec sleep 300'`
	untilReady = "\nuntil [ -s pid ]; do sleep 0.01; done\n"
)

func withSelf(t *testing.T, script string) Spec {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	spec := shell(t, script)
	spec.Env, spec.Stdout = append(spec.Env, "SELF="+self), io.Discard
	return spec
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(30 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func awaitPid(t *testing.T, dir, name string) (pid int) {
	t.Helper()
	eventually(t, name+" is written", func() bool {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(data)))
		return pid != 0
	})
	if p, ok := liveProcess(pid); ok {
		t.Cleanup(func() { p.signal(syscall.SIGKILL) })
	}
	return pid
}

func alive(pid int) bool {
	_, ok := liveProcess(pid)
	return ok
}

// start runs spec in the background; the function returned cancels it and gives its result.
func start(t *testing.T, spec Spec) func() Result {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan Result, 1)
	go func() {
		got, err := Run(ctx, spec)
		if err != nil {
			t.Error(err)
		}
		done <- got
	}()
	return func() Result { cancel(); return <-done }
}

func TestDescendantsAreGone(t *testing.T) {
	for name, script := range map[string]string{
		"background":     sleeper + " &",
		"no environment": "(env -i " + sleeper + " &)",
		"daemon":         `("$SELF" detach ` + sleeper + " &)",
		"stopped":        sleeper + " &" + untilReady + "kill -STOP $!",
		"nested run":     `"$SELF" drive inner '"$SELF" detach /bin/sh -c "echo \$\$ >pid; exec sleep 300"; :' &`,
	} {
		t.Run(name+" after success", func(t *testing.T) {
			t.Parallel()
			spec := withSelf(t, script+untilReady)
			mustRun(t, spec, Result{})
			if alive(awaitPid(t, spec.Dir, "pid")) {
				t.Error("still running")
			}
		})
		t.Run(name+" after cancel", func(t *testing.T) {
			t.Parallel()
			spec := withSelf(t, script+untilReady+"echo $$ >leader; exec sleep 300")
			cancel := start(t, spec)
			awaitPid(t, spec.Dir, "leader")
			pid := awaitPid(t, spec.Dir, "pid")
			if got := cancel(); got != (Result{Exit: 143, Cancelled: true}) || alive(pid) {
				t.Errorf("got %+v, alive %v", got, alive(pid))
			}
		})
	}
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	// A loaded machine may time out before the script has got far enough.
	for timeout := 100 * time.Millisecond; !t.Failed(); timeout *= 2 {
		spec := withSelf(t, sleeper+" & wait")
		spec.Timeout = timeout
		mustRun(t, spec, Result{Exit: 124, TimedOut: true})
		if info, err := os.Stat(filepath.Join(spec.Dir, "pid")); err == nil && info.Size() > 0 {
			if alive(awaitPid(t, spec.Dir, "pid")) {
				t.Error("still running")
			}
			return
		}
	}
}

func TestCancel(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		script string
		exit   int
	}{
		"TERM is ignored":            {`trap '' TERM; ` + sleeper + " & wait", 137},
		"TERM is answered with 0":    {`trap 'exit 0' TERM; ` + sleeper + " & wait", 143},
		"known only by its parent":   {`env -i "$SELF" detach /bin/sh -c 'trap "" TERM; echo $$ >pid; exec sleep 300' & wait`, 143},
		"TERM leaves time to finish": {`trap 'sleep 0.01; exit 7' TERM; ` + sleeper + " & wait", 7},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec := withSelf(t, c.script)
			cancel := start(t, spec)
			pid := awaitPid(t, spec.Dir, "pid")
			if got := cancel(); got != (Result{Exit: c.exit, Cancelled: true}) || alive(pid) {
				t.Errorf("got %+v, alive %v", got, alive(pid))
			}
		})
	}
}

func TestOthersAreLeftAlone(t *testing.T) {
	t.Parallel()
	first, second := withSelf(t, sleeper), withSelf(t, sleeper)
	second.Tag = first.Tag
	cancelFirst := start(t, first)
	awaitPid(t, first.Dir, "pid")
	defer start(t, second)()
	pid := awaitPid(t, second.Dir, "pid")
	cancelFirst()
	if err := Sweep(first.Tag[:len(first.Tag)-1]); err != nil || !alive(pid) {
		t.Errorf("Sweep: %v, alive %v", err, alive(pid))
	}
}

func TestKilledDriver(t *testing.T) {
	t.Parallel()
	spec := withSelf(t, `exec "$SELF" drive "$TAG" "$SCRIPT"`)
	driver := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	driver.Dir = spec.Dir
	driver.Env = append(driver.Env, spec.Env...)
	driver.Env = append(driver.Env, "TAG="+spec.Tag,
		`SCRIPT=("$SELF" detach `+sleeper+` &); sh -c 'trap "" TERM; echo $$ >worker; exec sleep 300' & wait`)
	if err := driver.Start(); err != nil {
		t.Fatal(err)
	}
	kill := func() { _, _ = driver.Process.Kill(), driver.Wait() }
	defer kill()
	daemon, worker := awaitPid(t, spec.Dir, "pid"), awaitPid(t, spec.Dir, "worker")
	eventually(t, "the watchdog runs beside the node", func() bool {
		all, _ := candidates(0, time.Time{}, &Siblings{})
		children := 0
		for _, p := range all {
			if p.parent == driver.Process.Pid && p.session == p.pid {
				children++
			}
		}
		return children == 2
	})
	kill()
	eventually(t, "the node's group is gone", func() bool { return !alive(worker) })
	if !alive(daemon) {
		t.Fatal("nothing is left for Sweep to end")
	}
	if err := Sweep(spec.Tag); err != nil || alive(daemon) {
		t.Errorf("Sweep: %v, alive %v", err, alive(daemon))
	}
}
