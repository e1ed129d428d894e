package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// A new node type fails this test until a crash test kills a run that has one.
func TestEveryNodeTypeIsInACrashLoop(t *testing.T) {
	texts := map[string][]byte{"git.loop.yaml": []byte(gitCrashLoop)}
	for _, name := range []string{planCrashLoop, routesCrashLoop, talkCrashLoop} {
		path := filepath.Join("testdata/crash", name)
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = text
	}
	used := map[loop.Kind]bool{}
	for path, text := range texts {
		l, diagnostics := loop.Parse(path, text, loop.Options{})
		if l == nil {
			t.Fatalf("%s does not compile: %v", path, diagnostics)
		}
		for _, n := range l.Nodes {
			used[n.Kind] = true
		}
	}
	kinds := subfield(subfield(loop.Fields(false), "nodes").Elem, "type").Words
	if len(kinds) < len(used) {
		t.Errorf("the table of fields has only the node types %q", kinds)
	}
	for _, kind := range kinds {
		if !used[loop.Kind(kind)] {
			t.Errorf("no crash loop has a node of the type %s", kind)
		}
	}
}

func subfield(object *loop.Field, name string) *loop.Field {
	return object.Fields[slices.IndexFunc(object.Fields, func(f *loop.Field) bool { return f.Name == name })]
}
