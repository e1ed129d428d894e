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

// AsTest returns the text of the loop's test file with the walk appended as a new case. existing is the file's
// current text, or nil. That text is kept unchanged, and it is an error if no case can be appended to it.
func (w *Walk) AsTest(name string, existing []byte) ([]byte, error) {
	switch in := w.innermost(); {
	case in.condition != nil:
		return nil, fmt.Errorf("a test cannot end at the condition of %s; pick a side first", in.condition.node.ID)
	case in.unlisted != nil:
		return nil, fmt.Errorf("a test cannot end at the task list of %s; give the tasks first", in.unlisted.node.ID)
	case in.atStep() || in.isHalted():
		return nil, fmt.Errorf("a test cannot end at %s; pick its result first", w.scriptKey())
	}
	path := TestPath(w.loop.Path)
	if len(bytes.TrimSpace(existing)) == 0 {
		existing = fmt.Appendf(nil, "loop: %s\ncases:\n", oneLine(scalarNode(filepath.Base(w.loop.Path))))
	} else if _, faults := testfile.Parse(path, existing); faults != nil {
		return nil, fmt.Errorf("%s:%d: %s; correct that first", filepath.Base(path), faults[0].Span.Start.Line, faults[0].Message)
	}
	return testfile.Append(existing, w.caseLines(cmp.Or(strings.TrimSpace(name), runID)))
}

func (w *Walk) caseLines(name string) []string {
	lines := []string{"name: " + oneLine(scalarNode(name))}
	if w.state.Input != "" {
		lines = append(lines, "input: "+oneLine(scalarNode(w.state.Input)))
	}
	if len(w.state.Inputs) > 0 {
		lines = append(lines, "inputs: "+oneLine(encodeNode(w.state.Inputs)))
	}
	var nodes []string
	results := map[string][]*yaml.Node{}
	overruled := map[string]bool{}
	for _, p := range w.past {
		overruled[p.node] = overruled[p.node] || p.before.innermost().condition != nil && !p.before.innermost().condition.agrees(p.result)
	}
	for _, p := range w.past {
		if p.before.innermost().condition != nil && !overruled[p.node] {
			continue // The test evaluates the condition, and so notices if it is changed.
		}
		if !slices.Contains(nodes, p.node) {
			nodes = append(nodes, p.node)
		}
		results[p.node] = append(results[p.node], resultNode(p.result))
	}
	if nodes != nil {
		lines = append(lines, "play:")
	}
	for _, id := range nodes {
		lines = append(lines, "  "+oneLine(scalarNode(id))+": "+oneLine(&yaml.Node{Kind: yaml.SequenceNode, Content: results[id]}))
	}
	return append(lines, "expect:", "  path: "+oneLine(encodeNode(pathOf(w.state))), "  status: "+w.status())
}

func pathOf(s *machine.State) []string {
	path := make([]string, len(s.Visits))
	for i, v := range s.Visits {
		path[i] = v.Node
	}
	return path
}

// resultNode returns a result as YAML, in its shortest form.
func resultNode(r Result) *yaml.Node {
	switch {
	case !isBare(r):
		return encodeNode(r)
	case r.Status != "":
		return scalarNode(r.Status)
	}
	return encodeNode(map[string]int{"exit": 0})
}

// isBare reports whether a result has a status at most.
func isBare(r Result) bool {
	if len(r.Values) == 0 {
		r.Values = nil
	}
	if len(r.Outputs) == 0 {
		r.Outputs = nil
	}
	return reflect.DeepEqual(r, Result{Status: r.Status})
}

func scalarNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

// encodeNode converts a value to a YAML node. It encodes in flow style, because the library parses its own
// output again and only that style preserves every text.
func encodeNode[T Result | []string | map[string]string | map[string]int](value T) *yaml.Node {
	var n yaml.Node
	_ = n.Encode(struct { // None of these types can fail.
		Value T `yaml:"value,flow"`
	}{value})
	return n.Content[1]
}

// oneLine returns a node as YAML on a single line.
func oneLine(n *yaml.Node) string {
	text, _ := yaml.Marshal(&yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{quoteLineBreaks(n)}}) // These nodes always marshal.
	return string(text[1 : len(text)-len("]\n")])
}

func quoteLineBreaks(n *yaml.Node) *yaml.Node {
	if strings.ContainsAny(n.Value, "\n\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		quoteLineBreaks(child)
	}
	return n
}
