package screen

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"golang.org/x/sys/unix"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runTwoPrograms plays the part of the IDE. It handles no signals, so any signal that reaches it kills it.
func runTwoPrograms(t *testing.T) {
	t.Helper()
	terminal, err := tcell.NewScreen()
	must(t, err)
	p := New(t.Context(), terminal)
	p.Post(func() {
		for range 2 {
			if err := p.RunInTerminal(exec.CommandContext(t.Context(), "/bin/sh", "-c", "echo lent; read line")); err != nil {
				t.Error(err)
			}
		}
		p.Quit()
	})
	must(t, p.Run(tview.NewBox()))
}

func TestKeysThatSignalReachOnlyTheProgramThatHasTheTerminal(t *testing.T) {
	if os.Getenv("RUN_TWO_PROGRAMS") != "" {
		runTwoPrograms(t)
		return
	}
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	must(t, err)
	defer func() { must(t, keyboard.Close()) }()
	must(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	glyphID, err := unix.IoctlGetUint32(int(keyboard.Fd()), unix.TIOCGPTN)
	must(t, err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", glyphID), os.O_RDWR|syscall.O_NOCTTY, 0)
	must(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	ide := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
	ide.Env = append(os.Environ(), "RUN_TWO_PROGRAMS=1", "TERM=xterm")
	ide.Stdin, ide.Stdout, ide.Stderr = tty, tty, tty
	ide.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, ide.Start())
	must(t, tty.Close())

	keys, shown := []string{"\x03", "\x1a\n"}, ""
	for lines := bufio.NewScanner(keyboard); lines.Scan(); shown += lines.Text() + "\n" {
		if strings.HasSuffix(lines.Text(), "lent") && len(keys) > 0 {
			_, err := keyboard.WriteString(keys[0])
			must(t, err)
			keys = keys[1:]
		}
	}
	if err := ide.Wait(); err != nil || len(keys) > 0 {
		t.Fatalf("the IDE ended with %v, and %q not typed, after showing %q", err, keys, shown)
	}
}
