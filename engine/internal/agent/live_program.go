package agent

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// liveProgram is a running agent whose stdin stays open.
//
// Its stdout is the raw file, as in a one-way call, so what it reports after its driver is killed can still be recovered.
type liveProgram struct {
	stdin  *os.File
	stdout *growingFile
	stop   context.CancelFunc

	ended chan struct{} // is closed when the program and its descendants are gone, and ran and err are set
	ran   proc.Result
	err   error
}

func startLive(spec proc.Spec, raw *os.File) (*liveProgram, error) {
	childEnd, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	spec.Stdin = childEnd
	ctx, stop := context.WithCancel(context.Background())
	p := &liveProgram{stdin: stdin, stop: stop, ended: make(chan struct{})}
	p.stdout = &growingFile{file: raw, complete: p.ended}
	go func() {
		defer close(p.ended)
		p.err = panics.Catch(func() (err error) {
			p.ran, err = proc.Run(ctx, spec)
			return err
		})
		_ = childEnd.Close()
		_ = stdin.Close() // This frees a write that the program never read.
	}()
	return p, nil
}

// converse has the protocol talk to the program. If ctx ends and the protocol does not return, the program is ended under it.
func (p *liveProgram) converse(ctx context.Context, protocol live.Protocol, host *liveHost) (live.Outcome, error) {
	var outcome live.Outcome
	returned := make(chan error, 1)
	go func() {
		returned <- panics.Catch(func() error {
			outcome = protocol.Converse(ctx, p.stdin, p.stdout, host.turn(), host)
			return nil
		})
	}()
	interrupted, ended := ctx.Done(), p.ended
	var endProgram, giveUp <-chan time.Time
	for {
		select {
		case err := <-returned:
			if err != nil {
				return live.Outcome{Failure: err.Error()}, err
			}
			return outcome, nil
		case <-interrupted:
			interrupted, endProgram = nil, time.After(interruptWait)
		case <-endProgram:
			p.stop()
		case <-ended:
			// The protocol still has the rest of the output to read, which may be long.
			ended, giveUp = nil, time.After(time.Minute)
		case <-giveUp:
			err := errors.New("the conversation did not end with the agent's program")
			return live.Outcome{Failure: err.Error()}, err
		}
	}
}

// finish closes the program's input, lets it exit by itself for as long as grace unless ctx has ended, and then ends it.
func (p *liveProgram) finish(ctx context.Context, grace time.Duration) {
	_ = p.stdin.Close()
	select {
	case <-p.ended:
	case <-ctx.Done():
	case <-time.After(grace):
	}
	p.stop()
	<-p.ended
}

// growingFile reads a file that another process writes. At the file's end it waits for more, until complete is closed.
type growingFile struct {
	file     *os.File
	offset   int64
	complete <-chan struct{}
}

func (g *growingFile) Read(p []byte) (int, error) {
	for pause, last := time.Millisecond, false; ; pause = min(2*pause, pollInterval) {
		n, err := g.file.ReadAt(p, g.offset)
		g.offset += int64(n)
		if n > 0 {
			return n, nil
		}
		if last || !errors.Is(err, io.EOF) {
			return 0, err
		}
		select {
		case <-g.complete:
			last = true
		case <-time.After(pause):
		}
	}
}
