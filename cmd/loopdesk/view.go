package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/viewer"
	"github.com/loopdesk/loopdesk/engine"
)

const viewPortVariable = "LOOPDESK_VIEW_PORT"

func viewCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "view [RUN]",
		Short:   "Show runs in a browser, until Ctrl-C",
		Example: "  loopdesk view\n  " + viewPortVariable + "=8080 loopdesk view 2026-12-01T09-30-00-k3xq",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, id := findRunsDir(cmd, ""), ""
			if len(args) > 0 {
				r, err := openRun(cmd, args[0])
				if err != nil {
					return err
				}
				dir, id, err = realRunLocation(r)
				if err != nil {
					return err
				}
			}
			server, err := startViewer(dir)
			if err != nil {
				return err
			}
			defer server.Close()
			fmt.Fprintln(cmd.OutOrStdout(), server.URL(id))
			<-cmd.Context().Done()
			return nil
		},
	}
}

// realRunLocation returns the parent folder and the name of a run's folder, after resolving symbolic links.
func realRunLocation(r *engine.Run) (dir, id string, err error) {
	path, err := filepath.EvalSymlinks(r.Dir())
	return filepath.Dir(path), filepath.Base(path), err
}

func startViewer(dir string) (*viewer.Server, error) {
	text := os.Getenv(viewPortVariable)
	if text == "" {
		return viewer.Start(dir, viewer.DefaultPort)
	}
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return nil, usage(fmt.Sprintf("%s is %q; use a port up to 65535, or 0 for a free one", viewPortVariable, text))
	}
	return viewer.Start(dir, uint16(port))
}
