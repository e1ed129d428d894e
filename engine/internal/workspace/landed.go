package workspace

import (
	"context"
	"path"
	"slices"
	"strings"
)

// A landing leaves a note: the ref NOTES/TIP points at the work as it was, and TIP is the commit that it became.
// The note counts only while a branch has TIP, so it is written before the branch moves, and a reset makes it void.
type landingNote struct{ tip, work string }

func (r Repo) landingNotes(ctx context.Context, prefix string) ([]landingNote, error) {
	out, err := r.git(ctx, nil, "for-each-ref", "--format=%(objectname) %(refname)", prefix+"/")
	var notes []landingNote
	for line := range strings.Lines(out) {
		work, ref, _ := strings.Cut(strings.TrimSpace(line), " ")
		notes = append(notes, landingNote{tip: path.Base(ref), work: work})
	}
	return notes, err
}

// DeleteLandingNotes deletes the refs that remember the landings of a run.
func (r Repo) DeleteLandingNotes(ctx context.Context, prefix string) error {
	notes, err := r.landingNotes(ctx, prefix)
	for _, note := range notes {
		if err := r.DeleteRef(ctx, prefix+"/"+note.tip); err != nil {
			return err
		}
	}
	return err
}

// latestLanding returns the last of the notes that count for a commit, or the zero value.
func (r Repo) latestLanding(ctx context.Context, notes []landingNote, target string) (latest landingNote) {
	has := func(tip, commit string) bool {
		found, _ := r.contains(ctx, tip, commit) // It fails for a commit that git has since collected.
		return found
	}
	for _, note := range notes {
		if has(target, note.tip) && (latest.tip == "" || has(note.tip, latest.tip)) {
			latest = note
		}
	}
	return latest
}

// LandedOn returns a branch of the user's that has all of the work, or "" if there is none.
// It looks at the current branch, the usual main ones, and any that has the work's commits or one of its landings.
func (r Repo) LandedOn(ctx context.Context, w Work) (string, error) {
	if w.Problem != "" || w.Head == "" {
		return "", nil
	}
	current, err := r.CurrentBranch(ctx)
	if err != nil {
		return "", err
	}
	notes, err := r.landingNotes(ctx, w.Notes)
	if err != nil {
		return "", err
	}
	args := []string{"for-each-ref", "--format=%(refname:lstrip=2)", "--contains=" + w.Tip}
	for _, note := range notes {
		if r.hasObject(ctx, note.tip) {
			args = append(args, "--contains="+note.tip)
		}
	}
	holders, err := r.git(ctx, nil, append(args, "refs/heads/")...)
	if err != nil {
		return "", err
	}
	// The branch of another run may be removed with that run.
	others := slices.DeleteFunc(strings.Fields(holders), func(name string) bool {
		return strings.HasPrefix(name, "loopdesk/") || strings.HasPrefix(name, "loopdesk-")
	})
	seen := map[string]bool{"": true, w.Branch: true}
	for _, branch := range slices.Concat([]string{current, "main", "master"}, others) {
		if seen[branch] {
			continue
		}
		seen[branch] = true
		if landed, err := r.isOnBranch(ctx, w, branch); err != nil {
			return "", err
		} else if landed {
			return branch, nil
		}
	}
	return "", nil
}

func (r Repo) isOnBranch(ctx context.Context, w Work, branch string) (bool, error) {
	target, err := r.resolve(ctx, "refs/heads/"+branch)
	if err != nil || target == "" {
		return false, err
	}
	from, err := r.landedUpTo(ctx, w, target)
	if err != nil || from != w.Tip {
		return false, err
	}
	return r.hasAside(ctx, w, target)
}

// hasAside reports whether a commit has the work that was left on the branch, if there is any.
func (r Repo) hasAside(ctx context.Context, w Work, target string) (bool, error) {
	if w.Aside == "" {
		return true, nil
	}
	from, err := r.absorbedUpTo(ctx, w.Start, w.Aside, target, "")
	return from == w.Aside, err
}

// landedUpTo returns the commit whose files are the last state of the work that target has. That is w.Tip if it has all of it.
func (r Repo) landedUpTo(ctx context.Context, w Work, target string) (string, error) {
	notes, err := r.landingNotes(ctx, w.Notes)
	if err != nil {
		return "", err
	}
	note := r.latestLanding(ctx, notes, target)
	if note.tip == "" {
		return r.absorbedUpTo(ctx, w.Start, w.Tip, target, "")
	}
	if same, err := r.sameFiles(ctx, note.work, w.Tip); err != nil || same {
		return w.Tip, err
	}
	if follows, err := r.contains(ctx, w.Tip, note.work); err != nil {
		return "", err
	} else if follows {
		return r.absorbedUpTo(ctx, note.work, w.Tip, target, note.tip)
	}
	// What landed was not committed then, so all that is new since counts as one change.
	since, err := r.commitTree(ctx, w.Tip+"^{tree}", "Later work", note.work)
	if err != nil {
		return "", err
	}
	from, err := r.absorbedUpTo(ctx, note.work, since, target, note.tip)
	if from == since {
		from = w.Tip
	}
	return from, err
}
