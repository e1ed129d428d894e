package agent

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
)

const (
	pollInterval = 20 * time.Millisecond
	// maxLineBytes bounds the memory used for one event. A longer line is kept only in the raw file.
	maxLineBytes = 128 << 20
)

// These are the reasons for which followOutput stops a program.
var (
	errIdle             = errors.New("printed nothing for too long")
	errRunningAfterTurn = errors.New("kept running after its turn ended")
	errWaitingToRetry   = errors.New("is waiting out a rate limit")
)

// followOutput reads the program's output files as they grow, and cancels the call if it stays quiet for too long.
// The returned function reads what is left and stops following.
func followOutput(c Call, raw *os.File, s *stream, m *meter, cancel context.CancelCauseFunc) (stop func() error) {
	stdout, stderr := &fileFollower{file: raw, to: c.Log}, &fileFollower{file: c.Stderr, to: c.Log}
	events := &lineWriter{}
	if s != nil {
		events.onLine, stdout.to = s.readStdoutLine, events
		stderr.to = io.MultiWriter(c.Log, &lineWriter{onLine: s.readStderrLine})
	}
	report := progressReporter(c, s)
	if m != nil {
		events.onLine, stdout.to = m.readLine, io.MultiWriter(c.Log, events)
		c.OnSession = nil // Only session_id_regex gives the session of an agent that is read as text.
		report = progressReporter(c, m.events)
	}
	stopped, done := make(chan struct{}), make(chan error)
	go func() {
		tick := time.NewTicker(pollInterval)
		defer tick.Stop()
		var err error
		for lastOutput, last := time.Now(), false; !last; {
			select {
			case <-tick.C:
			case <-stopped:
				last = true
			}
			before := stdout.offset + stderr.offset
			if err == nil {
				err = panics.Catch(func() error { return errors.Join(stdout.read(), stderr.read()) })
			}
			if stdout.offset+stderr.offset > before {
				lastOutput = time.Now()
				report()
			}
			if cause := reasonToStop(c, s, time.Since(lastOutput)); err != nil || cause != nil {
				cancel(errors.Join(err, cause))
			}
		}
		done <- errors.Join(err, panics.Catch(func() error {
			events.flush()
			return nil
		}))
	}()
	return func() error {
		close(stopped)
		return <-done
	}
}

// progressReporter returns a function that passes on what is new in a stream: its session's id, and its usage.
// It passes on nothing once the turn has ended, because the call's result follows and nothing is left to cut short.
func progressReporter(c Call, s *stream) func() {
	session, usage := c.Session.ID, machine.Usage{}
	return func() {
		if s == nil || s.turnEnded {
			return
		}
		if s.session != "" && s.session != session && c.OnSession != nil {
			session = s.session
			began := machine.Session{ID: session}
			if s.reader.sessionTiedToDir {
				began.Dir = c.Spec.Dir
			}
			c.OnSession(began)
		}
		if s.usage != usage && c.Agent.UsageFormat != agentlist.NoUsage {
			usage = s.usage
			c.Account.Report(usage)
		}
	}
}

// reasonToStop returns why a program that has been quiet for this long should be stopped, or nil.
func reasonToStop(c Call, s *stream, quiet time.Duration) error {
	switch {
	case s != nil && s.turnEnded && quiet > c.Grace:
		return errRunningAfterTurn
	case s != nil && s.waitingToRetry && quiet > 12*c.Grace: // The CLI's ordinary retries take less time than this.
		return errWaitingToRetry
	case c.IdleTimeout > 0 && quiet > c.IdleTimeout && (s == nil || !s.turnEnded):
		return errIdle
	}
	return nil
}

// fileFollower copies whatever has been appended to a file since the last read.
type fileFollower struct {
	file   *os.File
	to     io.Writer
	offset int64
}

func (f *fileFollower) read() error {
	info, err := f.file.Stat()
	if err != nil || info.Size() <= f.offset {
		return err
	}
	n, err := io.Copy(f.to, io.NewSectionReader(f.file, f.offset, info.Size()-f.offset))
	f.offset += n
	return err
}

// lineWriter is a writer that calls onLine with each complete line.
type lineWriter struct {
	onLine  func([]byte)
	partial []byte
}

func (l *lineWriter) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if len(l.partial) <= maxLineBytes {
			l.partial = append(l.partial, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			l.flush()
		}
	}
	return len(p), nil
}

func (l *lineWriter) flush() {
	if len(l.partial) > 0 && len(l.partial) <= maxLineBytes {
		l.onLine(l.partial)
	}
	l.partial = l.partial[:0]
}
