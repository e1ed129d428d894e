package proc

import (
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// watchdogDelay postpones the watchdog, so that quick commands do not pay for a second process.
const watchdogDelay = 50 * time.Millisecond

// watchdogScript waits for its input to end, which happens only if the driver dies, then ends
// group $1. It stops as soon as the group is empty, since the id is then free for reuse.
const watchdogScript = `read -r _
kill -s TERM -- "-$1" || exit
left=$2
while [ "$left" -gt 0 ]; do
	sleep 0.1
	kill -s 0 -- "-$1" || exit
	left=$((left - 1))
done
kill -s KILL -- "-$1"`

// watchDriver ends the group if this process is killed before it calls stop.
// The parent-death signal is not enough: it reaches the leader alone, and only on Linux.
func watchDriver(group int) (stop func()) {
	started := make(chan *exec.Cmd, 1)
	timer := time.AfterFunc(watchdogDelay, func() { started <- startWatchdog(group) })
	return func() {
		if timer.Stop() {
			return
		}
		if cmd := <-started; cmd != nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		}
	}
}

// startWatchdog returns nil if it fails. The next driver's Sweep then has to stop the group.
func startWatchdog(group int) *exec.Cmd {
	tenths := int(termGrace / (100 * time.Millisecond))
	cmd := exec.Command("/bin/sh", "-c", watchdogScript, "loopdesk-watchdog", strconv.Itoa(group), strconv.Itoa(tenths))
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// cmd holds the pipe open until Wait.
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return nil
	}
	return cmd
}
