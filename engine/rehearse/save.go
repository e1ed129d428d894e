package rehearse

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/testfile"
)

// Suffix ends the name of a test file.
const Suffix = ".test.yaml"

// TestPath returns the test file beside a loop file: feature.test.yaml for feature.loop.yaml.
func TestPath(loopPath string) string {
	return strings.TrimSuffix(strings.TrimSuffix(loopPath, filepath.Ext(loopPath)), ".loop") + Suffix
}

// AsTest returns the text of the loop's test file with the walk as its last case. Existing is
// that file as it is, or nil; its text is kept, and a case that cannot follow it is an error.
func (w *Walk) AsTest(name string, existing []byte) ([]byte, error) {
	path := TestPath(w.loop.Path)
	if len(bytes.TrimSpace(existing)) == 0 {
		existing = fmt.Appendf(nil, "loop: %s\ncases:\n", flow(scalar(filepath.Base(w.loop.Path))))
	} else if _, faults := testfile.Parse(path, existing); faults != nil {
		return nil, fmt.Errorf("%s:%d: %s; mend that first", filepath.Base(path), faults[0].Span.Start.Line, faults[0].Message)
	}
	return testfile.Append(existing, w.caseLines(cmp.Or(strings.TrimSpace(name), runID)))
}

func (w *Walk) caseLines(name string) []string {
	lines := []string{"name: " + flow(scalar(name))}
	if w.state.Input != "" {
		lines = append(lines, "input: "+flow(scalar(w.state.Input)))
	}
	if len(w.state.Inputs) > 0 {
		lines = append(lines, "inputs: "+flow(encoded(w.state.Inputs)))
	}
	var nodes []string
	results := map[string][]*yaml.Node{}
	for _, p := range w.past {
		if !slices.Contains(nodes, p.node) {
			nodes = append(nodes, p.node)
		}
		results[p.node] = append(results[p.node], written(p.result))
	}
	if nodes != nil {
		lines = append(lines, "play:")
	}
	for _, id := range nodes {
		lines = append(lines, "  "+flow(scalar(id))+": "+flow(&yaml.Node{Kind: yaml.SequenceNode, Content: results[id]}))
	}
	return append(lines, "expect:", "  path: "+flow(encoded(pathOf(w.state))), "  status: "+w.status())
}

func pathOf(s *machine.State) []string {
	path := make([]string, len(s.Visits))
	for i, v := range s.Visits {
		path[i] = v.Node
	}
	return path
}

// written returns a result in its shortest form.
func written(r Result) *yaml.Node {
	switch {
	case !reflect.DeepEqual(r, Result{Status: r.Status}):
		return encoded(r)
	case r.Status != "":
		return scalar(r.Status)
	}
	return encoded(map[string]int{"exit": 0})
}

func scalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

// encoded goes by a flow collection, in which any text survives the library's own reading of it.
func encoded[T Result | []string | map[string]string | map[string]int](value T) *yaml.Node {
	var n yaml.Node
	_ = n.Encode(struct { // None of these types can fail.
		Value T `yaml:"value,flow"`
	}{value})
	return n.Content[1]
}

// flow returns a value on one line.
func flow(n *yaml.Node) string {
	text, _ := yaml.Marshal(&yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{quoted(n)}}) // Nor can these nodes.
	return string(text[1 : len(text)-len("]\n")])
}

func quoted(n *yaml.Node) *yaml.Node {
	if strings.ContainsAny(n.Value, "\n\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		quoted(child)
	}
	return n
}
