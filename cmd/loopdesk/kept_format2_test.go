package main

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	keptDraft  = "draft keep review "
	resumeKept = "loopdesk resume ./run"
	decideKept = "loopdesk gate review --run ./run --set tag=v2 --decision "
	// allowKept resumes the run, and allows the request that its agent makes anew.
	allowKept = resumeKept + " & until loopdesk reply ./run --id 2 --allow || ! kill -0 $!; do sleep 0.05; done; wait $!"
)

// keptRunsOfFormat2 says how each run in testdata/kept/format-2 stands, how it goes on, and how it ends.
var keptRunsOfFormat2 = map[string]struct {
	phase engine.Phase
	path  string
	logs  []string // what loopdesk logs must show of the past

	moves    []string // each exits 3 or 0, and the last ends the run
	restPath string
	heard    []string // what the agents and commands get from now on

	tag, commits string // the output, and the branch's commits from the newest
}{
	"finished": {
		phase: engine.Ended, path: keptDraft + keptDraft + "undo " + keptDraft + "deep build done clean",
		logs: []string{"Too short", "Keep it plain", "chose redo", "Not that one", "tool-1-"},
		tag:  "v2", commits: "keep 3,keep 1,first",
	},
	"comment": {
		phase: engine.Ready, path: keptDraft, logs: []string{"Too short", "Keep it plain"},
		moves: []string{resumeKept, decideKept + "approved", resumeKept}, restPath: keptDraft + "deep done clean",
		heard: []string{"Comment on draft.txt:1:\n> draft 1\nToo short", "Keep it plain", "cleaned ok"},
		tag:   "v2", commits: "keep 2,keep 1,first",
	},
	"choice": { // Its revert needs a checkpoint that the earlier version took.
		phase: engine.AtGate, path: keptDraft + "undo " + keptDraft, logs: []string{"chose redo at review with depth=quick, tag=v1"},
		moves: []string{decideKept + "redo", resumeKept, decideKept + "approved", resumeKept}, restPath: "undo " + keptDraft + "deep done clean",
		tag: "v2", commits: "keep 3,first",
	},
	"request": {
		phase: engine.Running, path: keptDraft + "deep build ", logs: []string{"Keep it plain", "tool-1-"},
		moves: []string{allowKept}, restPath: "done clean", heard: []string{"Keep it plain", "cleaned ok"},
		tag: "v1", commits: "keep 1,first",
	},
	"finally": {
		phase: engine.Finishing, path: keptDraft + "deep done clean",
		moves: []string{resumeKept}, heard: []string{"cleaned ok"},
		tag: "v1", commits: "keep 1,first",
	},
	"parent": {
		phase: engine.AtChildren, path: "many ",
		moves: []string{"loopdesk gate ask --run ./run.2 --decision approved", resumeKept}, restPath: "done", heard: []string{"worked risky"},
		tag: "safe risky", commits: "first",
	},
	"finished-parent": {phase: engine.Ended, path: "many done", tag: "safe risky", commits: "first"},
}

// The folders were written by an earlier version. If this test fails, mend the code, never the folders.
func TestKeptFoldersOfFormat2OpenAndGoOn(t *testing.T) {
	for name, want := range keptRunsOfFormat2 {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.must(os.CopyFS(d.dir, os.DirFS("testdata/kept/format-2/"+name)))
			if phase, path := d.standing(); phase != want.phase || path != strings.TrimSpace(want.path) {
				t.Fatalf("it is %s after %q, want %s after %q", phase, path, want.phase, want.path)
			}
			d.exits(0, "loopdesk logs ./run", want.logs...)
			for _, run := range append(d.children(), "run") {
				d.exits(0, "loopdesk show --run ./"+run+" && loopdesk logs ./"+run+" --json")
			}

			d.relocate()
			d.exits(0, `git init -q -b main && git config user.name Tester && git config user.email t@example.com &&
				git fast-import --quiet <repository.txt && rm repository.txt && git reset -q --hard && touch heard`)
			for _, move := range want.moves {
				d.exits(0, move+" || test $? = 3")
			}
			s := d.snapshot()
			if _, path := d.standing(); !s.Finished() || path != want.path+want.restPath || s.Outputs["status"] != "ok" || s.Outputs["tag"] != want.tag {
				t.Errorf("it is %s after %q with the outputs %v, want the end after %q with the tag %s", s.Phase(), path, s.Outputs, want.path+want.restPath, want.tag)
			}
			d.exits(0, "cat heard", want.heard...)
			d.exits(0, "echo commits: $(git log --format=%s | tr '\\n' ,)", "commits: "+want.commits+",\n")
		})
	}
}

func TestKeptFoldersOfFormat2HoldWhatIsNewInIt(t *testing.T) {
	var records strings.Builder
	set := os.DirFS("testdata/kept/format-2")
	journals, _ := fs.Glob(set, "*/run*/events.ndjson")
	for _, name := range journals {
		journal, err := fs.ReadFile(set, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, record := range regexp.MustCompile(`(?m)^\{"format":2,.*`).FindAll(journal, -1) {
			records.Write(record)
		}
	}
	for _, word := range strings.Fields("comments choice values said delivered requested replied commit revert if subloop outputs finally child parent") {
		if !strings.Contains(records.String(), `"`+word+`"`) {
			t.Errorf("no record of format 2 holds %q", word)
		}
	}
}
