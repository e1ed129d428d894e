package assist

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxSearched limits the search for a loop's tests and parents, in files and folders.
const maxSearched = 500_000

// outsideMentions lists the mentions of one of the loop's symbols in test files and, for an input, in the with of
// the loop's parents. It also returns the test files that a rename of the symbol may affect.
func (d *Document) outsideMentions(of symbol) (found []mention, tests []string) {
	if of.noun != node && of.noun != input && !strings.Contains(of.noun, " ") { // Only the nouns of a gate have a space.
		return nil, nil
	}
	self := realPath(d.path)
	isSelf := map[string]bool{d.path: true}
	is := func(path string) bool {
		if _, known := isSelf[path]; !known {
			isSelf[path] = realPath(path) == self
		}
		return isSelf[path]
	}
	open := withTexts(d.open, map[string]string{d.path: d.text})
	for _, path := range d.nearbyFiles() {
		if is(path) || !IsTestFile(path) && of.noun != input {
			continue
		}
		s, err := d.readFile(path)
		if err != nil || !strings.Contains(s.text, of.name) {
			continue
		}
		other := New(path, s.text, open)
		var own []mention
		for _, m := range other.names {
			if m.symbol == of && m.of != nil && is(m.of.path) {
				own = append(own, m)
			}
		}
		for i := range other.places {
			p := &other.places[i]
			if subloop := p.subloopAt("with", of.name); subloop != nil && p.isKey && is(other.resolve(subloop.Get("loop").String())) {
				own = append(own, mention{symbol: of, in: &other.source, start: p.value.Start, end: p.value.End})
			}
		}
		found = append(found, inOrder(own)...)
		if other.tested != nil && (own != nil || is(other.tested.path)) {
			tests = append(tests, path)
		}
	}
	return found, tests
}

// withTexts returns a copy of open that has those texts too.
func withTexts(open, texts map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, open)
	maps.Copy(all, texts)
	return all
}

func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}

// nearbyFiles lists the test files and loop files that may refer to the loop: those that are open, those in and below
// its folder, and those in its git repository. Outside a repository, the folders above it are searched without
// their other subfolders. A file with several names is listed once.
func (d *Document) nearbyFiles() (paths []string) {
	listed := map[string]bool{}
	add := func(path string) {
		if (IsTestFile(path) || loop.IsFileName(path)) && !listed[realPath(path)] {
			paths, listed[realPath(path)] = append(paths, path), true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(d.open)) {
		add(path)
	}
	searched, left := map[string]bool{}, maxSearched
	search := func(top string, below bool) {
		for queue := []string{top}; len(queue) > 0 && left > 0; queue = queue[1:] {
			if searched[queue[0]] {
				continue
			}
			entries, _ := os.ReadDir(queue[0]) // The tests in a folder that cannot be read cannot be run either.
			searched[queue[0]], left = true, left-len(entries)
			for _, e := range entries {
				if path := filepath.Join(queue[0], e.Name()); !e.IsDir() {
					add(path)
				} else if below && !strings.HasPrefix(e.Name(), ".") && e.Name() != "node_modules" {
					queue = append(queue, path)
				}
			}
		}
	}
	folders := []string{filepath.Dir(d.path)}
	for dir := folders[0]; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folders = append(folders, filepath.Dir(dir))
	}
	repository := slices.IndexFunc(folders, func(dir string) bool {
		_, err := os.Lstat(filepath.Join(dir, ".git"))
		return err == nil
	})
	if repository >= 0 {
		folders = folders[:repository+1]
	}
	for i, dir := range folders {
		search(dir, i == 0 || repository >= 0)
	}
	return paths
}
