package report

import "fmt"

// Work says what a run changed, and where that is.
type Work struct {
	Files []File `json:"files"`
	// Unknown says why the files cannot be listed. It is empty if they can.
	Unknown string `json:"unknown,omitempty"`

	State       string `json:"state"`           // State is in_place, none, unlanded, landed or unknown.
	Where       string `json:"where,omitempty"` // Where is what Describe returns.
	Dir         string `json:"dir,omitempty"`
	Branch      string `json:"branch,omitempty"`
	Uncommitted bool   `json:"uncommitted,omitempty"`
	LandedOn    string `json:"landed_on,omitempty"`
	Problem     string `json:"problem,omitempty"` // Problem keeps the work from being landed.
	Landed      bool   `json:"landed"`
	ToLand      bool   `json:"to_land"` // ToLand is set if a worktree or a branch holds work that has not landed.
}

// File is a file that a run changed.
type File struct {
	Path    string `json:"path"`
	From    string `json:"from,omitempty"` // From is the old path of a file that was renamed.
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Binary  bool   `json:"binary,omitempty"`
}

// Describe says where the work is and whether it has landed. It is empty for a run that changed nothing where it was started.
func (w Work) Describe() string { return join("; ", w.place(unchanged), w.Problem) }

// place words where the work is. It passes each path and branch through name.
func (w Work) place(name func(string) string) string {
	switch {
	case w.Landed && w.LandedOn != "":
		return "landed on " + name(w.LandedOn)
	case w.Landed:
		return "landed by its parent"
	case w.ToLand && w.Dir != "" && (w.Uncommitted || w.Branch == ""):
		return "not landed; it has uncommitted changes in " + name(w.Dir)
	case w.ToLand && (w.Uncommitted || w.Branch == ""):
		return "not landed; its worktree is gone, but its last checkpoint has the work"
	case w.ToLand:
		return "not landed; it is committed on the branch " + name(w.Branch)
	case w.State == "none":
		return "nothing changed, so there is nothing to land"
	case len(w.Files) > 0:
		return "done in place, in " + name(w.Dir) + ", so there is nothing to land"
	}
	return ""
}

// markdown is like Describe, but also says why the changed files are not known.
func (w Work) markdown() string {
	unknown := ""
	if w.Unknown != "" {
		unknown = "the changed files are not known: " + inline(w.Unknown)
	}
	return join("; ", w.place(span), inline(w.Problem), unknown)
}

// FilesText sums up the change, as "2 files, +10 -3". It is empty if no file is known to have changed.
func (w Work) FilesText() string {
	if len(w.Files) == 0 {
		return ""
	}
	added, removed := 0, 0
	for _, f := range w.Files {
		added, removed = added+f.Added, removed+f.Removed
	}
	return fmt.Sprintf("%s, +%d -%d", plural(len(w.Files), "file"), added, removed)
}

// firstPaths lists the first changed files, each passed through name, and counts the rest.
func (w Work) firstPaths(most int, name func(string) string) string {
	paths := texts(w.Files[:min(len(w.Files), most)], func(f File) string { return name(f.Path) })
	return join(" and ", join(", ", paths...), counted(len(w.Files)-len(paths), "more"))
}

func fileText(f File) string {
	name := span(f.Path)
	if f.From != "" {
		name = span(f.From) + " → " + name
	}
	if f.Binary {
		return name + " (binary)"
	}
	return fmt.Sprintf("%s +%d -%d", name, f.Added, f.Removed)
}
