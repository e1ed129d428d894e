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
// group $1. It sends INT and waits up to $3 tenths of a second, unless that is 0, and then
// TERM and waits up to $2 tenths. It stops as soon as the group is empty, since the id is then free for reuse.
const watchdogScript = `read -r _
group=-$1
send() {
	kill -s "$1" -- "$group" || exit
	left=$2
	while [ "$left" -gt 0 ]; do
		sleep 0.1
		kill -s 0 -- "$group" || exit
		left=$((left - 1))
	done
}
[ "$3" = 0 ] || send INT "$3"
send TERM "$2"
send KILL 0`

// watchDriver ends the group if this process is killed before it calls stop.
// The parent-death signal is not enough: it reaches the leader alone, and only on Linux.
func watchDriver(group int, interrupt bool, siblings *Siblings) (stop func()) {
	started := make(chan func(), 1)
	timer := time.AfterFunc(watchdogDelay, func() { started <- startWatchdog(group, interrupt, siblings) })
	return func() {
		if !timer.Stop() {
			(<-started)()
		}
	}
}

// startWatchdog does nothing if it fails. The next driver's Sweep then has to stop the group.
func startWatchdog(group int, interrupt bool, siblings *Siblings) (stop func()) {
	tenths := func(d time.Duration) string { return strconv.Itoa(int(d / (100 * time.Millisecond))) }
	var afterInterrupt time.Duration
	if interrupt {
		afterInterrupt = interruptGrace
	}
	cmd := exec.Command("/bin/sh", "-c", watchdogScript, "loopdesk-watchdog", strconv.Itoa(group), tenths(termGrace), tenths(afterInterrupt))
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// cmd holds the pipe open until Wait.
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	remove := siblings.add(cmd.Process.Pid)
	return func() {
		_ = cmd.Process.Kill()
		remove()
		_ = cmd.Wait()
	}
}
