package dashboard

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const ctrlC = 3

func size() (width, height int) {
	width, height, err := term.GetSize(unix.Stdout)
	if err != nil || width == 0 {
		return 80, 24
	}
	return width, height
}

// listen delivers keys until restore, after which nothing more is read, so that the IDE gets every key.
func listen(on bool) (keys <-chan byte, restore func(), err error) {
	if !on {
		return nil, func() {}, nil
	}
	stopped, stop, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	before, err := term.MakeRaw(unix.Stdin)
	if err != nil {
		return nil, nil, errors.Join(err, stopped.Close(), stop.Close())
	}
	pressed, done := make(chan byte, 64), make(chan struct{})
	go func() {
		defer close(done)
		read(int(stopped.Fd()), pressed)
	}()
	return pressed, func() {
		_ = stop.Close()
		<-done
		_, _ = stopped.Close(), term.Restore(unix.Stdin, before)
	}, nil
}

func read(stopped int, pressed chan<- byte) {
	for {
		var ready unix.FdSet
		ready.Set(unix.Stdin)
		ready.Set(stopped)
		if _, err := unix.Select(stopped+1, &ready, nil, nil, nil); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || ready.IsSet(stopped) {
			return
		}
		var key [1]byte
		if n, _ := unix.Read(unix.Stdin, key[:]); n < 1 {
			return
		}
		select {
		case pressed <- key[0]:
		default:
		}
	}
}
