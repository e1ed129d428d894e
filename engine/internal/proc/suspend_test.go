package proc

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestAChildThatHasExitedKeepsItsResult(t *testing.T) {
	for range 20 {
		cmd := exec.Command("true")
		cmd.SysProcAttr = childAttributes(false)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		awaitExit(cmd.Process.Pid)
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(errTimeout)
		cause, fault := supervise(ctx, &processTree{mark: newMark(t.Name()), leader: cmd.Process.Pid, began: time.Now(), siblings: &Siblings{}}, false)
		if err := cmd.Wait(); err != nil || cause != nil || fault != nil {
			t.Fatal(err, cause, fault)
		}
	}
}

func TestATimerThatFiresLateGivesTheTimeAgain(t *testing.T) {
	expired := false
	timer := NewTimer(time.Hour, func() { expired = true })
	defer timer.Stop()
	timer.due = time.Now().Add(-time.Minute)
	timer.fire()
	if left := time.Until(timer.due); expired || left <= 0 {
		t.Errorf("expired is %v, with %s left", expired, left)
	}
}

func TestAnInterruptedChildMayHaveALastWord(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var printed string
	r, err := Run(ctx, Spec{
		Argv: []string{"sh", "-c", `trap 'echo spent; exit 0' INT; echo ready; while :; do sleep 0.01; done`}, Env: os.Environ(),
		Interrupt: true, Siblings: &Siblings{}, Stdout: writerFunc(func(p []byte) (int, error) {
			printed += string(p)
			cancel()
			return len(p), nil
		}),
	})
	if err != nil || !r.Cancelled || printed != "ready\nspent\n" {
		t.Errorf("got %+v, %v and %q", r, err, printed)
	}
}

func TestAPanicOfTheOutputIsAnError(t *testing.T) {
	_, err := Run(t.Context(), Spec{Argv: []string{"sh", "-c", "echo a; sleep 300"}, Env: os.Environ(), Stdout: writerFunc(func([]byte) (int, error) { panic("broken") })})
	if err == nil || !strings.Contains(err.Error(), "panic: broken") {
		t.Errorf("got %v", err)
	}
}
