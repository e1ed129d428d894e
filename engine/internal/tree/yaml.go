package tree

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/loopdesk/loopdesk/engine/internal/yamlsize"
)

const (
	maxValues = yamlsize.MaxValues // after all aliases are expanded
	maxText   = 64 << 20           // bytes, after all aliases are expanded
	// maxRepairs limits how often the text is parsed again to find errors after an unquoted colon.
	maxRepairs = 20
)

type reader struct {
	src      *Source
	masked   *masked
	anchors  map[*yaml.Node]anchorInfo
	count    int
	bytes    int // of text in the values counted
	stopped  bool
	problems []Problem
}

// anchorInfo is the value of an anchor that has been read, with the number of values and bytes in it.
type anchorInfo struct {
	value        *Value
	count, bytes int
}

// YAML reads a source as one YAML document, with aliases and merge keys resolved
// and keys that begin with x- set aside. The value is nil if it cannot be read.
func YAML(src *Source) (*Value, []Problem) {
	if p, bad := src.Unreadable(); bad {
		return nil, []Problem{p}
	}
	if err := yamlsize.Check(src.Text); err != nil {
		return nil, []Problem{{Fault: TooLarge, Message: err.Error(), Suggestion: "split the file"}}
	}
	r := &reader{src: src, masked: mask(src), anchors: map[*yaml.Node]anchorInfo{}}
	first, second, err := decodeDocuments(r.masked.runes)
	for err != nil {
		p := r.syntaxProblem(err)
		r.problems = append(r.problems, p)
		if p.Fault != ColonInValue || len(r.problems) > maxRepairs {
			return nil, r.problems
		}
		r.masked.hide(p.Range)
		first, second, err = decodeDocuments(r.masked.runes)
	}
	if second != nil {
		line, _ := src.Position(r.offset(second))
		r.problems = append(r.problems, Problem{
			Range: src.lineRange(line), Fault: SecondDocument,
			Message: "a second document starts here", Suggestion: "remove the ---, or give each loop a file of its own",
		})
	}
	if first == nil {
		return &Value{}, r.problems
	}
	root, _ := r.value(first.Content[0])
	if r.stopped {
		return nil, r.problems
	}
	return root, r.problems
}

// decodeDocuments returns the first two YAML documents that are not empty.
func decodeDocuments(text []rune) (first, second *yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(string(text)))
	for {
		doc := new(yaml.Node)
		switch err := decoder.Decode(doc); {
		case errors.Is(err, io.EOF):
			return first, nil, nil
		case err != nil:
			return nil, nil, err
		case len(doc.Content) == 0 || doc.Content[0].Tag == "!!null":
		case first == nil:
			first = doc
		default:
			return first, doc, nil
		}
	}
}

// value converts a node, and also returns the offset at which its own text ends.
func (r *reader) value(n *yaml.Node) (*Value, int) {
	if n.Kind == yaml.AliasNode {
		return r.alias(n)
	}
	before, bytesBefore, start := r.count, r.bytes, r.contentStart(n)
	v := &Value{Range: Range{start, start}}
	r.countSize(1, len(n.Value), v.Range)
	switch {
	case r.stopped:
	case n.Kind == yaml.MappingNode:
		r.fillMap(v, n)
	case n.Kind == yaml.SequenceNode:
		v.Kind = List
		for _, child := range n.Content {
			var item *Value
			item, v.End = r.value(child)
			v.Items = append(v.Items, item)
		}
	default:
		r.fillScalar(v, n)
	}
	if n.Style&yaml.FlowStyle != 0 {
		v.End = r.flowEnd(v.Range)
	}
	r.checkTag(n, v)
	if n.Anchor != "" {
		r.anchors[n] = anchorInfo{v, r.count - before, r.bytes - bytesBefore}
	}
	return v, v.End
}

func (r *reader) alias(n *yaml.Node) (*Value, int) {
	start := r.offset(n)
	at := Range{start, min(start+1+len(n.Value), len(r.src.runes))}
	target, finished := r.anchors[n.Alias]
	if !finished {
		r.stop(Problem{Range: at, Message: fmt.Sprintf("*%s is used inside its own anchor", n.Value), Suggestion: "move it out of the anchor"})
		return &Value{Range: at}, at.End
	}
	r.countSize(target.count, target.bytes, at)
	return target.value, at.End
}

// countSize adds to the size of the expanded file, and stops the reader once that is past a limit.
func (r *reader) countSize(values, bytes int, at Range) {
	if r.stopped {
		return
	}
	r.count, r.bytes = r.count+values, r.bytes+bytes
	if r.count > maxValues || r.bytes > maxText {
		r.stop(Problem{
			Range: at, Fault: TooLarge,
			Message:    "with its aliases expanded, the file has more than the limit of a million values or 64 MiB",
			Suggestion: "use fewer aliases inside anchors, or split the loop",
		})
	}
}

func (r *reader) stop(p Problem) {
	if !r.stopped {
		r.stopped, r.problems = true, append(r.problems, p)
	}
}

func (r *reader) fillMap(v *Value, n *yaml.Node) {
	v.Kind = Map
	seen := make(map[string]*Value, len(n.Content)/2)
	var merged []*Value
	for i := 0; i+1 < len(n.Content) && !r.stopped; i += 2 {
		key, keyEnd := r.value(n.Content[i])
		value, end := r.value(n.Content[i+1])
		if value.Start == value.End {
			value.Range, end = key.Range, keyEnd // an empty value is shown at its key
		}
		v.End = end
		switch first := seen[key.Text]; {
		case n.Content[i].Tag == "!!merge":
			merged = append(merged, value.Elements()...)
		case key.Kind == List || key.Kind == Map:
			r.problems = append(r.problems, Problem{Range: key.Range, Message: "a key must be plain text", Suggestion: "put it in quotes"})
		case first != nil:
			r.problems = append(r.problems, duplicateKeyProblem(key, first))
		case !strings.HasPrefix(key.Text, "x-"):
			seen[key.Text] = key
			v.Pairs = append(v.Pairs, Pair{key, value, end})
		default:
			v.Extensions = append(v.Extensions, Pair{key, value, end})
		}
	}
	for _, base := range merged {
		if base.Kind != Map && !r.stopped {
			r.problems = append(r.problems, Problem{Range: base.Range, Message: "<< merges only maps", Suggestion: "give it the alias of a map, as in <<: *base"})
		}
		v.Extensions = append(v.Extensions, base.Extensions...)
		for _, p := range base.Pairs {
			if seen[p.Key.Text] == nil {
				seen[p.Key.Text] = p.Key
				v.Pairs = append(v.Pairs, p)
			}
		}
	}
}
