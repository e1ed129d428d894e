package proc

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"sync"
	"syscall"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/panics"
)

// pipeCapacity is the most that a pipe can be made to hold without privileges.
const pipeCapacity = 1 << 20

// bufferSize is what a pipe holds by default.
const bufferSize = 64 << 10

// buffers are reused so that a run of quick commands does not spend its time in the garbage collector.
var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// nullDevice is the input of every child that is given none. It stays open, which saves seven system calls for each child.
var nullDevice = sync.OnceValues(func() (*os.File, error) { return os.Open(os.DevNull) })

// streams are the pipes to and from one child. Unlike exec's, they neither wait for a
// process that still holds the other end nor drop output when the writer is slow.
type streams struct {
	childEnds []*os.File
	stdin     *os.File
	outputs   []*os.File
	copying   sync.WaitGroup
	errs      [2]error // one for each of outputs
}

// connect sets the command's streams. It calls fail as soon as output cannot be written.
func connect(cmd *exec.Cmd, spec Spec, fail func(error)) (s *streams, err error) {
	s = &streams{}
	cmd.Stdin, err = s.input(spec.Stdin)
	if err != nil {
		return s, err
	}
	cmd.Stdout, err = s.output(spec.Stdout, fail)
	if err != nil {
		return s, err
	}
	if reflect.ValueOf(spec.Stdout).Comparable() && spec.Stdout == spec.Stderr {
		// One pipe keeps the two in order.
		cmd.Stderr = cmd.Stdout
		return s, nil
	}
	cmd.Stderr, err = s.output(spec.Stderr, fail)
	return s, err
}

func (s *streams) input(from io.Reader) (io.Reader, error) {
	if from == nil {
		if null, err := nullDevice(); err == nil {
			return null, nil
		}
	}
	if _, direct := from.(*os.File); direct || from == nil {
		return from, nil
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.childEnds, s.stdin = append(s.childEnds, r), w
	go func() {
		// A child need not read all of its input.
		_, _ = io.Copy(w, from)
		_ = w.Close()
	}()
	return r, nil
}

func (s *streams) output(to io.Writer, fail func(error)) (io.Writer, error) {
	if _, direct := to.(*os.File); direct || to == nil {
		return to, nil
	}
	r, w, err := outputPipe()
	if err != nil {
		return nil, err
	}
	failure := &s.errs[len(s.outputs)]
	s.childEnds, s.outputs = append(s.childEnds, w), append(s.outputs, r)
	s.copying.Go(func() {
		if err := panics.Catch(func() error { return copyPipe(to, r) }); err != nil {
			*failure = fmt.Errorf("cannot write the output: %w", err)
			fail(*failure)
		}
	})
	return w, nil
}

// copyPipe copies until the pipe ends or, once its deadline has passed, until it is empty.
func copyPipe(to io.Writer, pipe *os.File) error {
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	conn, err := pipe.SyscallConn()
	if err != nil {
		return err
	}
	copied, err := io.CopyBuffer(to, io.LimitReader(pipe, pipeCapacity), buffer[:])
	if err == nil && copied == pipeCapacity {
		// Only a child that prints a lot gets a large pipe, because the system limits each user's pipe memory.
		_ = conn.Control(growPipe)
		// The wrapper hides the file's WriteTo, which would bring a buffer of its own.
		_, err = io.CopyBuffer(to, struct{ io.Reader }{pipe}, make([]byte, pipeCapacity))
	}
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	var copyErr error
	err = conn.Control(func(fd uintptr) {
		_, copyErr = io.CopyBuffer(to, io.LimitReader(nonBlockingReader(fd), pipeCapacity), buffer[:])
	})
	return errors.Join(err, copyErr)
}

// nonBlockingReader reads what a non-blocking descriptor holds now, and then reports end-of-file.
type nonBlockingReader int

func (fd nonBlockingReader) Read(p []byte) (int, error) {
	if n, _ := syscall.Read(int(fd), p); n > 0 {
		return n, nil
	}
	return 0, io.EOF
}

func (s *streams) releaseChildEnds() {
	for _, f := range s.childEnds {
		_ = f.Close()
	}
	s.childEnds = nil
}

// finish delivers what is left in the pipes, closes them and reports a failed write.
func (s *streams) finish() error {
	s.releaseChildEnds()
	if s.stdin != nil {
		_ = s.stdin.Close()
	}
	for _, f := range s.outputs {
		_ = f.SetReadDeadline(time.Now())
	}
	s.copying.Wait()
	for _, f := range s.outputs {
		_ = f.Close()
	}
	return errors.Join(s.errs[:]...)
}
