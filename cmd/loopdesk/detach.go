package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// driverLog is the file in the run folder that receives a background driver's output.
const driverLog = ".driver.log"

// backgroundCommand is the hidden command that drives a detached run. Unlike resume, it leaves a paused run paused.
func backgroundCommand() *cobra.Command {
	var opts engine.DriveOptions
	cmd := &cobra.Command{
		Use: "background RUN", Hidden: true, Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openRun(cmd, args[0])
			if err != nil {
				return err
			}
			opts.Wait, opts.Stderr = true, cmd.ErrOrStderr()
			_, err = r.Drive(cmd.Context(), opts)
			return err
		},
	}
	cmd.Flags().BoolVar(&opts.NoSupervisor, "no-supervisor", false, "")
	cmd.Flags().BoolVar(&opts.Live, "live", false, "")
	cmd.Flags().BoolVar(&opts.Trace, "trace", false, "")
	return cmd
}

// detach starts a background process to drive the run. It returns once that process has taken over or has exited.
func (f *driveFlags) detach(ctx context.Context, r *engine.Run) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.OpenFile(filepath.Join(r.Dir(), driverLog), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	driver := exec.Command(self, "background", r.Dir(), fmt.Sprint("--no-supervisor=", f.noSupervisor), fmt.Sprint("--trace=", f.trace), fmt.Sprint("--live=", f.live))
	driver.Stdout, driver.Stderr, driver.SysProcAttr = log, log, &syscall.SysProcAttr{Setsid: true}
	if err := errors.Join(driver.Start(), log.Close()); err != nil {
		return fmt.Errorf("the run cannot go on in the background: %w; it can be resumed", err)
	}
	ctx, exited := context.WithCancelCause(ctx)
	go func() { exited(driver.Wait()) }()
	for s, err := range r.Follow(ctx) {
		if err == nil && s.Driven && (s.End == nil || !s.End.Resumable) {
			return nil
		}
	}
	if err := context.Cause(ctx); errors.As(err, new(*exec.ExitError)) {
		return fmt.Errorf("the background driver stopped (%w); %s says why", err, r.Path(driverLog))
	}
	return nil
}

// sayDetached prints only the run's id on stdout, for scripts, and the commands to follow the run on stderr.
func sayDetached(cmd *cobra.Command, r *engine.Run, id string) {
	fmt.Fprintln(stream.Safe(cmd.OutOrStdout()), id)
	fmt.Fprintf(stream.Safe(cmd.ErrOrStderr()), "The run goes on in the background.\n  loopdesk attach %[1]s\n  loopdesk logs -f %[1]s\n", stream.Quote(r.Path("")))
}

// detachFolder detaches the run in dir. The IDE calls it just before quitting.
func detachFolder(dir string) error {
	r, err := engine.Open(dir, "")
	if err == nil {
		r, err = rootOf(r)
	}
	if err != nil {
		return err
	}
	return (&driveFlags{live: true}).detach(context.Background(), r)
}
