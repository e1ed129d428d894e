package screen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// RunInTerminal runs a program as the terminal's foreground job, so that Ctrl-C and similar keys reach it and not
// the IDE. Call it on the drawing goroutine. Posted updates wait until the program has exited.
func (p *Pump) RunInTerminal(cmd *exec.Cmd) (err error) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, onTerminal := p.terminal.Tty()
	p.app.Suspend(func() {
		if onTerminal {
			err = runInForeground(p.ctx, cmd)
		} else {
			err = runJob(p.ctx, cmd)
		}
	})
	p.Redraw()
	return err
}

func runInForeground(ctx context.Context, cmd *exec.Cmd) error {
	tty, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr.Foreground, cmd.SysProcAttr.Ctty = true, int(tty.Fd())
	err = runJob(ctx, cmd)
	signal.Ignore(syscall.SIGTTOU) // SIGTTOU would stop this process when it takes the terminal back.
	return errors.Join(err, unix.IoctlSetPointerInt(int(tty.Fd()), unix.TIOCSPGRP, syscall.Getpgrp()), tty.Close())
}

// runJob runs cmd and waits for it with wait4. Cmd.Wait would block forever if Ctrl-Z stopped the job.
func runJob(ctx context.Context, cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	pid := cmd.Process.Pid
	defer func() { _ = cmd.Process.Release() }() // Release only frees a handle.
	// The Kill calls below fail only if the job has already exited.
	defer context.AfterFunc(ctx, func() { _ = syscall.Kill(-pid, syscall.SIGKILL) })()
	for {
		var status syscall.WaitStatus
		switch _, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil); {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return err
		case status.Stopped():
			_ = syscall.Kill(-pid, syscall.SIGCONT)
		case status.ExitStatus() == 0, status.Signal() == syscall.SIGINT, status.ExitStatus() == 128+int(syscall.SIGINT):
			return nil
		case status.Signaled():
			return fmt.Errorf("signal: %s", status.Signal())
		default:
			return fmt.Errorf("exit status %d", status.ExitStatus())
		}
	}
}
