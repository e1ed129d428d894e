package agent

import (
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/panics"
)

// longestTick is the most that one look at the clock counts for, so that time spent suspended is left out.
const longestTick = 250 * time.Millisecond

var errTimeout = errors.New("ran for too long")

// watchLive copies the program's stderr to the log, and cancels a call that runs or stays quiet for too long.
// Its clocks stand still while a request waits for a person. The returned function reads what is left and stops watching.
func watchLive(h *liveHost, raw *os.File, cancel context.CancelCauseFunc) (stop func() error) {
	c := h.call
	cli, _ := adapterForProgram(c.Agent)
	signs := &stream{reader: cli.reader, log: io.Discard} // It notices on stderr that the program is waiting to retry, or was denied a tool.
	colours := regexp.MustCompile(`\x1b\[[0-9;]*m`)       // Codex's app server colours its log, also in a file.
	readSigns := func(line []byte) { signs.readStderrLine(colours.ReplaceAll(line, nil)) }
	stderr := &fileFollower{file: c.Stderr, to: io.MultiWriter(h, &lineWriter{onLine: readSigns})}
	stopped, done := make(chan struct{}), make(chan error)
	go func() {
		tick := time.NewTicker(pollInterval)
		defer tick.Stop()
		var err error
		var worked, quiet time.Duration
		var printed int64
		for before, last := time.Now(), false; !last; {
			select {
			case <-tick.C:
			case <-stopped:
				last = true
			}
			now := time.Now()
			if passed := min(now.Sub(before), longestTick); h.waiting.Load() == 0 {
				worked, quiet = worked+passed, quiet+passed
			}
			before = now
			if size := sizeOf(raw); size > printed {
				printed, quiet, signs.waitingToRetry = size, 0, false
			}
			offset := stderr.offset
			if err == nil {
				err = panics.Catch(stderr.read)
			}
			if stderr.offset > offset {
				quiet = 0
			}
			cause := reasonToStop(c, signs, quiet)
			if c.Spec.Timeout > 0 && worked > c.Spec.Timeout {
				cause = errTimeout
			}
			if err != nil || cause != nil {
				cancel(errors.Join(err, cause))
			}
		}
		h.whileOpen(func() { h.denied = append(h.denied, signs.deniedTools...) })
		done <- err
	}()
	return func() error {
		close(stopped)
		return <-done
	}
}
