package workspace

import "context"

// ChangedPaths returns the files that differ between two trees.
func (r Repo) ChangedPaths(ctx context.Context, from, to string) ([]string, error) {
	return r.gitList(ctx, invocation{args: []string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--"}})
}
