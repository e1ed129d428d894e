package render

import (
	"cmp"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Label returns the label of the visit's gate, or the gate's id if the label comes out empty.
// A placeholder that cannot be read stays as it is written.
func (s Scope) Label() string {
	n := s.Loop.Node(s.Visit.Node)
	label, err := n.LabelText.Render(func(ref *loop.Ref) (string, error) {
		if value, err := s.Value(ref); err == nil {
			return value, nil
		}
		return "{{" + ref.Name() + "}}", nil
	})
	if err != nil {
		return n.Label
	}
	return cmp.Or(strings.TrimSpace(label), n.ID)
}
