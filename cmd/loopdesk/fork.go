package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func forkCommand() *cobra.Command {
	var f driveFlags
	var from, config, id string
	var prepare loop.Worktrees
	cmd := &cobra.Command{
		Use:   "fork RUN --from NODE[@VISIT]",
		Short: "Start a new run from just before a visit of an old one",
		Long: `Start a new run from just before a visit of an old one. It keeps the history, documents and spend up to
that visit, and uses the current loop file. The workspace is restored to that point in a new git worktree.`,
		Example: "  loopdesk fork nightly --from build\n  loopdesk fork nightly --from fix@2",
	}
	cmd.Flags().StringVar(&from, "from", "", "the `visit` to begin with: NODE for its latest, NODE@2 for its second")
	cmd.Flags().StringVarP(&config, "config", "c", "", "the loop `file` (default: the one that the run uses)")
	cmd.Flags().StringVar(&id, "run-id", "", "the new run's `id` (default: the time and a suffix)")
	addWorktreeFlags(cmd, &prepare)
	f.register(cmd)
	return runArgument(cmd, func(r *engine.Run, _ []string) error {
		s, err := r.Snapshot()
		err = cmp.Or(needs(cmd, "from"), err)
		if err != nil {
			return err
		}
		visit, err := findVisit(s, from)
		if err != nil {
			return err
		}
		l := s.Loop // A preset has no file, so start from the run's saved copy.
		if _, err := os.Stat(s.Source.Path); err == nil || config != "" || len(s.Source.Modules) > 0 {
			l, err = loadLoop(cmd.ErrOrStderr(), cmp.Or(config, s.Source.Path))
			if err != nil {
				return err
			}
		}
		fork, err := r.Fork(cmd.Context(), l, visit, engine.ForkOptions{RunsDir: runsDir(cmd), ID: id, Worktrees: &prepare})
		if err != nil {
			return err
		}
		return f.resume(cmd, fork, false)
	})
}

// findVisit finds the visit NODE or NODE@NUMBER.
func findVisit(s engine.Snapshot, name string) (*engine.Visit, error) {
	node, number, numbered := strings.Cut(name, "@")
	latest := s.Latest(node)
	if latest == nil {
		var visited []string
		for _, v := range s.Visits {
			if v.Number == 1 {
				visited = append(visited, v.Node)
			}
		}
		return nil, usage(fmt.Sprintf("the run has no visit of %q; it has visited: %s", node, cmp.Or(strings.Join(visited, ", "), "nothing")))
	}
	if !numbered {
		return latest, nil
	}
	i := slices.IndexFunc(s.Visits, func(v *engine.Visit) bool { return v.Node == node && strconv.Itoa(v.Number) == number })
	if i < 0 {
		return nil, usage(fmt.Sprintf("there is no visit %s; the visits of %s are numbered from 1 to %d", name, node, latest.Number))
	}
	return s.Visits[i], nil
}
