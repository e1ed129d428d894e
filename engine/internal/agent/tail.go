package agent

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"
)

const (
	tailEvery = 20 * time.Millisecond
	// longestLine bounds the memory of one event. A longer one stays only in the raw stream.
	longestLine = 128 << 20
)

// Why a call is cut short from here.
var (
	errIdle    = errors.New("printed nothing for too long")
	errLingers = errors.New("stayed after its closing event")
	errAsleep  = errors.New("sleeps on a limit")
)

// tail reads the program's files as they grow, until the returned function has read the rest.
func tail(c Call, raw *os.File, s *stream, cut context.CancelCauseFunc) (stop func() error) {
	stdout, stderr := &growing{file: raw, to: c.Log}, &growing{file: c.Stderr, to: c.Log}
	events := &lines{}
	if s != nil {
		events.take, stdout.to = s.take, events
		stderr.to = io.MultiWriter(c.Log, &lines{take: s.takeStderr})
	}
	stopped, done := make(chan struct{}), make(chan error)
	go func() {
		tick := time.NewTicker(tailEvery)
		defer tick.Stop()
		var err error
		for heard, last := time.Now(), false; !last; {
			select {
			case <-tick.C:
			case <-stopped:
				last = true
			}
			before := stdout.offset + stderr.offset
			if err == nil {
				err = errors.Join(stdout.read(), stderr.read())
			}
			if stdout.offset+stderr.offset > before {
				heard = time.Now()
			}
			if cause := silence(c, s, time.Since(heard)); err != nil || cause != nil {
				cut(errors.Join(err, cause))
			}
		}
		events.flush()
		done <- err
	}()
	return func() error {
		close(stopped)
		return <-done
	}
}

// silence returns why a program that has been quiet for so long is to be ended, or nil.
func silence(c Call, s *stream, quiet time.Duration) error {
	switch {
	case s != nil && s.closed && quiet > c.Grace:
		return errLingers
	case s != nil && s.asleep && quiet > 12*c.Grace: // its own short retries come sooner
		return errAsleep
	case c.IdleTimeout > 0 && quiet > c.IdleTimeout && (s == nil || !s.closed):
		return errIdle
	}
	return nil
}

// growing passes on what has been added to a file.
type growing struct {
	file   *os.File
	to     io.Writer
	offset int64
}

func (g *growing) read() error {
	info, err := g.file.Stat()
	if err != nil || info.Size() <= g.offset {
		return err
	}
	n, err := io.Copy(g.to, io.NewSectionReader(g.file, g.offset, info.Size()-g.offset))
	g.offset += n
	return err
}

// lines passes on whole lines.
type lines struct {
	take    func([]byte)
	partial []byte
}

func (l *lines) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if len(l.partial) <= longestLine {
			l.partial = append(l.partial, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			l.flush()
		}
	}
	return len(p), nil
}

func (l *lines) flush() {
	if len(l.partial) > 0 && len(l.partial) <= longestLine {
		l.take(l.partial)
	}
	l.partial = l.partial[:0]
}
