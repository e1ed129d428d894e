package draft

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// attempt is the draft as it stands after one answer.
type attempt struct {
	Draft
	dir      string // the folder from which the agent names its files
	loopPath string
	problems int // the findings that the agent should mend, which leaves out the warnings that the loop had before
	failed   bool
}

// check lays an answer over the earlier attempt, checks the loop and plays its tests.
func (p *project) check(given answer, earlier attempt) attempt {
	a := attempt{dir: p.dir, loopPath: cmp.Or(p.Path, earlier.loopPath)}
	a.Remarks = earlier.Remarks
	if earlier.Files == nil { // The words that come with a repair are about the repair, and not about the loop.
		a.Remarks = given.remarks
	}
	if given.cutOff {
		a.fail("the answer ends inside a file", "send that file again, whole, and close its fence")
	} else if given.blocks == nil && earlier.failed && earlier.Files != nil { // A file that was refused may still be needed.
		a.fail("the answer has no file", "give each file that you change, or else the loop file again")
	}
	files, named := p.mergeFiles(&a, given, earlier.Files)
	if _, ok := files[a.loopPath]; !ok && p.inPlace() && len(files) > 0 {
		files[p.Path] = File{Path: p.Path, Text: p.original[p.Path], Exists: true, Before: p.original[p.Path]}
	}
	if _, ok := files[a.loopPath]; !ok {
		a.fail("the answer has no new or changed loop", "give the whole loop file after a line FILE: "+filepath.Base(cmp.Or(p.Path, "NAME.loop.yaml")))
		a.setFiles(files)
		return a
	}

	texts := map[string]string{}
	maps.Copy(texts, p.Unsaved)
	for path, f := range files {
		texts[path] = f.Text
	}
	l, found := loop.Parse(a.loopPath, []byte(texts[a.loopPath]), loop.Options{Unsaved: texts})
	p.report(&a, found, texts)
	if l != nil {
		a.dropUnused(files, named, filesOf(l))
		p.playTests(&a, l, files, texts)
	}
	a.setFiles(files)
	if !a.failed {
		a.Loop = l
	}
	return a
}

// mergeFiles returns the earlier files with those of the answer laid over them, and the paths of the latter.
func (p *project) mergeFiles(a *attempt, given answer, earlier []File) (files map[string]File, named []string) {
	files = map[string]File{}
	for _, f := range earlier {
		if !f.Exists || f.Text != f.Before {
			files[f.Path] = f
		}
	}
	for _, b := range given.blocks {
		name := p.nameOf(b, a.loopPath)
		path, err := p.pathFor(name)
		var f File
		var same bool
		if err == nil {
			f, same, err = p.fileFor(path, b.text)
		}
		switch {
		case err != nil:
			a.fail(fmt.Sprintf("the file %q is refused", name), err.Error())
		case same:
			delete(files, path)
		default:
			files[path], named = f, append(named, path)
		}
	}
	if p.Path == "" {
		a.loopPath = p.mainLoop(files, named, a.loopPath)
	}
	return files, named
}

// nameOf returns the name of a block from the loop's folder. A block that has none is the loop or its test.
func (p *project) nameOf(b block, loopPath string) string {
	loopPath = cmp.Or(loopPath, filepath.Join(p.dir, "draft.loop.yaml"))
	switch testPath := rehearse.TestPath(loopPath); {
	case b.name == "" && b.isTest(), filepath.Join(p.Dir, b.name) == testPath:
		return filepath.Base(testPath)
	case b.name == "", filepath.Join(p.Dir, b.name) == loopPath:
		return filepath.Base(loopPath)
	}
	return b.name
}

// mainLoop returns the loop that the agent has named: the one in the project's folder that no other loop mentions.
// The newest answer comes first, since a repair may rename the loop.
func (p *project) mainLoop(files map[string]File, named []string, earlier string) string {
	isChild := func(path string) bool {
		for _, f := range files {
			if f.Path != path && loop.IsFileName(f.Path) && strings.Contains(f.Text, "subloop") && strings.Contains(f.Text, filepath.Base(path)) {
				return true
			}
		}
		return false
	}
	loops := slices.DeleteFunc(slices.Clone(named), func(path string) bool { return !loop.IsFileName(path) || filepath.Dir(path) != p.dir })
	if i := slices.IndexFunc(loops, func(path string) bool { return !isChild(path) }); i >= 0 {
		return loops[i]
	}
	if earlier == "" && len(loops) > 0 {
		return loops[0]
	}
	return earlier
}

// dropUnused takes out the files that the loop does not read, so that a draft can put nothing else in the project.
// One that the newest answer gave is a finding, since a command of the loop may count on it.
func (a *attempt) dropUnused(files map[string]File, named, used []string) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if slices.Contains(used, path) {
			continue
		}
		delete(files, path)
		if slices.Contains(named, path) {
			a.fail(fmt.Sprintf("the file %q is refused", a.name(path)),
				"give only the loop, its test file, and the child loops, prompt files, schemas and hooks that it names; put a script in its cmd")
		}
	}
}

// playTests plays the loop's test file, and those of its children that the draft has or that it may break.
func (p *project) playTests(a *attempt, l *loop.Loop, files map[string]File, texts map[string]string) {
	own := rehearse.TestPath(l.Path)
	for _, path := range filesOf(l) {
		_, drafted := files[path]
		_, original := p.original[path]
		present := drafted || original && p.inPlace()
		if path == own && !present {
			a.fail("the loop has no test file", "give it after a line FILE: "+a.name(own))
		}
		if !present || !strings.HasSuffix(path, rehearse.Suffix) {
			continue
		}
		report := rehearse.RunUnsaved(path, texts)
		p.report(a, report.Faults, texts)
		for _, c := range report.Cases {
			if len(c.Failures) > 0 {
				a.Findings += fmt.Sprintf("the test case %q fails:\n", c.Name)
			}
			p.report(a, c.Failures, texts)
		}
		a.Cases += len(report.Cases)
		if path == own && report.Loop != nil && (report.Loop.Path != l.Path || len(report.Cases) == 0) {
			a.fail(a.name(own)+" does not test the drafted loop", "give it loop: "+a.name(l.Path)+" and at least one case")
		}
	}
}

// report adds diagnostics to the findings.
func (p *project) report(a *attempt, found []loop.Diagnostic, texts map[string]string) {
	for _, d := range found {
		isOld := slices.ContainsFunc(p.oldFindings, func(old loop.Diagnostic) bool { return old.Message == d.Message })
		a.failed = a.failed || d.Severity == loop.Error
		if d.Severity == loop.Error || !isOld {
			a.problems++
		}
	}
	a.Findings += loop.FormatAll(found, func(path string) []byte { return []byte(cmp.Or(texts[path], p.original[path])) })
}

// fail adds an error that has no place in a file.
func (a *attempt) fail(message, fix string) {
	a.Findings += fmt.Sprintf("error: %s\n  fix: %s\n", message, fix)
	a.problems++
	a.failed = true
}

func (a *attempt) name(path string) string {
	return strings.TrimPrefix(path, a.dir+string(filepath.Separator))
}

// setFiles lists the loop first, and the other files by path.
func (a *attempt) setFiles(files map[string]File) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if path == a.loopPath {
			a.Files = slices.Insert(a.Files, 0, files[path])
		} else {
			a.Files = append(a.Files, files[path])
		}
	}
}
