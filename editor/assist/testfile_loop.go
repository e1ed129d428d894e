package assist

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// childSeparator stands between a subloop and a node of its children's loop, in a test file.
const childSeparator = "/"

// testedLoop is the loop that a test file plays, or the loop of its children. The methods below take a nil
// testedLoop as a loop that has nothing.
type testedLoop struct {
	*Document
	preset   bool
	sketch   func() *loop.Loop // compiles on the first call; the result is nil if the text cannot be read
	children sync.Map          // from the id of a subloop to its *testedLoop
}

// loopUnderTest returns the loop or the preset that a test file names, or nil if it cannot be read.
func (d *Document) loopUnderTest() *testedLoop {
	name := d.root.Get("preset").String()
	if name == "" {
		return d.readTestedLoop(d.root.Get("loop").String(), false)
	}
	params := map[string]string{}
	for _, p := range d.root.Get("params").Entries() {
		params[p.Key.Text] = p.Value.String()
	}
	main, files, err := rehearse.PresetFiles(d.path, name, params)
	if err != nil {
		return nil
	}
	return (&Document{source: d.source, open: files}).readTestedLoop(main, true)
}

func (d *Document) readTestedLoop(name string, preset bool) *testedLoop {
	if name == "" || IsTestFile(name) {
		return nil
	}
	s, err := d.readFile(filepath.Clean(name))
	if err != nil {
		return nil
	}
	return &testedLoop{Document: New(s.path, s.text, d.open), preset: preset, sketch: sync.OnceValue(func() *loop.Loop {
		l, _ := Check(s.path, s.text, d.open)
		return l
	})}
}

// model returns as much of the loop as can be understood.
func (t *testedLoop) model() *loop.Loop {
	if t == nil || t.sketch() == nil {
		return &loop.Loop{}
	}
	return t.sketch()
}

// child returns the loop of a subloop's children, or nil.
func (t *testedLoop) child(id string) *testedLoop {
	if t == nil {
		return nil
	}
	if known, ok := t.children.Load(id); ok {
		return known.(*testedLoop)
	}
	written := t.root.Get("nodes").Get(id)
	name := written.Get("loop").String()
	if written == nil && t.root.Get("instances") != nil { // Only the compiler knows the nodes that templates make.
		if n := t.model().Node(id); n != nil && n.Sub != nil && n.Sub.Loop != nil {
			name = n.Sub.Loop.Path
		}
	}
	child := t.readTestedLoop(name, t.preset)
	t.children.Store(id, child)
	return child
}

// find returns the loop and the id that a key such as many/work stands for.
func (t *testedLoop) find(key string) (*testedLoop, string) {
	if subloop, rest, ok := strings.Cut(key, childSeparator); ok {
		return t.child(subloop).find(rest)
	}
	return t, key
}

// nodeAt returns the node that a key stands for, or nil.
func (t *testedLoop) nodeAt(key string) *loop.Node {
	owner, id := t.find(key)
	return owner.model().Node(id)
}
