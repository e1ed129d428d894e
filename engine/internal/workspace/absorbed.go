package workspace

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A squash, a rebase or a cherry-pick gives work new commits, and later edits may change its lines again.
// So the work is recognised by its content: some commit of the branch must be unchanged by merging it in.

const (
	// mostCompared limits the commits of a branch that are searched. Beyond it, work counts as not landed, which is the safe side.
	mostCompared = 200
	// mostFilterPaths limits the paths on a command line that chooses those commits.
	mostFilterPaths = 200
)

// treeEntry is what a tree has at a path. For a path that it lacks, both fields are all zeros.
type treeEntry struct{ mode, hash string }

func (e treeEntry) isFile() bool { return strings.HasPrefix(e.mode, "100") }

// comparison compares commits by how they differ from one base.
type comparison struct {
	repo     Repo
	base     string
	original map[string]treeEntry            // the base's entries, for the paths that any commit changes
	changed  map[string]map[string]treeEntry // for each commit that was read, its entries that differ
	merges   map[[3]string]bool              // the answers of mergeChangesNothing
}

// absorbedUpTo returns the last commit after start, up to tip, whose changes target has had, or start if there is none.
// Only commits of target after since are searched. If since is empty, that is where the work left target.
func (r Repo) absorbedUpTo(ctx context.Context, start, tip, target, since string) (string, error) {
	out, err := r.git(ctx, nil, "rev-list", "--reverse", "--first-parent", "--parents", tip, "^"+start, "^"+target, "--")
	if err != nil || out == "" {
		return tip, err
	}
	var steps [][]string // Each is a commit and its parents.
	for line := range strings.Lines(out) {
		steps = append(steps, strings.Fields(line))
	}
	if len(steps[0]) == 1 { // The work began a history of its own.
		return start, nil
	}
	c := comparison{repo: r, base: steps[0][1], original: map[string]treeEntry{}, changed: map[string]map[string]treeEntry{}, merges: map[[3]string]bool{}}
	candidates, err := c.candidates(ctx, tip, target, since)
	if err != nil || len(candidates) == 0 {
		return start, err
	}
	// The search only goes forward in both lines. Otherwise work that undoes what has landed would be found before that landing.
	absorbed, last := start, c.base
	for _, step := range steps {
		for i, candidate := range candidates {
			if has, err := c.has(ctx, candidate, last, step[0]); err != nil {
				return "", err
			} else if has {
				absorbed, last, candidates = step[0], step[0], candidates[i:]
				break
			}
		}
	}
	return absorbed, nil
}

// candidates returns the commits of target that may have taken in the work up to tip, oldest first.
func (c comparison) candidates(ctx context.Context, tip, target, since string) ([]string, error) {
	if since == "" {
		since, _ = c.repo.git(ctx, nil, "merge-base", c.base, target) // It fails if they have no history in common.
	}
	if since == target && target == c.base {
		return nil, nil
	} else if since == "" {
		return []string{target}, nil
	}
	if err := c.read(ctx, tip); err != nil {
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(c.changed[tip]))
	args := append([]string{"rev-list", "--reverse", "--topo-order", "--ancestry-path", target, "^" + since, "--"}, paths[:min(len(paths), mostFilterPaths)]...)
	out, err := c.repo.git(ctx, []string{"GIT_LITERAL_PATHSPECS=1"}, args...)
	commits := strings.Fields(out)
	return slices.Compact(append(commits[:min(len(commits), mostCompared)], target)), err
}

func (c comparison) read(ctx context.Context, commit string) error {
	if c.changed[commit] != nil {
		return nil
	}
	changes, err := c.repo.changesBetween(ctx, c.base, commit)
	c.changed[commit] = map[string]treeEntry{}
	for _, change := range changes {
		c.original[change.path], c.changed[commit][change.path] = change.before, change.after
	}
	return err
}

// has reports whether a commit holds all the changes from one commit to another.
func (c comparison) has(ctx context.Context, commit, from, to string) (bool, error) {
	if err := cmp.Or(c.read(ctx, commit), c.read(ctx, from), c.read(ctx, to)); err != nil {
		return false, err
	}
	var merges [][3]string
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(c.changed[from])), maps.Keys(c.changed[to])) {
		entry := func(commit string) treeEntry { return cmp.Or(c.changed[commit][path], c.original[path]) }
		ours, before, after := entry(commit), entry(from), entry(to)
		switch {
		case before == after || ours == after:
		case ours == before || !ours.isFile() || !before.isFile() || !after.isFile() || before.mode != after.mode && ours.mode != after.mode:
			return false, nil
		default:
			merges = append(merges, [3]string{ours.hash, before.hash, after.hash})
		}
	}
	for _, blobs := range merges {
		if _, known := c.merges[blobs]; !known {
			c.merges[blobs] = c.repo.mergeChangesNothing(ctx, blobs)
		}
		if !c.merges[blobs] {
			return false, ctx.Err()
		}
	}
	return true, nil
}

// mergeChangesNothing reports whether the first of three files stays as it is when the change from the second to the third is merged in.
// It reports false if they cannot be merged.
func (r Repo) mergeChangesNothing(ctx context.Context, blobs [3]string) bool {
	dir, err := os.MkdirTemp("", "loopdesk-merge-")
	if err != nil {
		return false
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var texts, files [3]string
	for i, blob := range blobs {
		files[i] = filepath.Join(dir, blob)
		texts[i], err = r.read(ctx, "cat-file", "blob", blob)
		if err != nil || os.WriteFile(files[i], []byte(texts[i]), 0o600) != nil {
			return false
		}
	}
	merged, err := r.read(ctx, "merge-file", "--stdout", "--quiet", files[0], files[1], files[2])
	return err == nil && merged == texts[0]
}
