package layout

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// subloopSettings returns a subloop's file, its list, its max and what becomes of its children's work.
func subloopSettings(n *loop.Node) string {
	words := []string{filepath.Base(n.Sub.Loop.Path)}
	switch {
	case n.Tasks != nil && n.Tasks.Refs() == nil:
		words = append(words, filepath.Base(n.Tasks.Parts[0].Text))
	case n.Tasks != nil:
		words = append(words, "tasks")
	case len(n.Items) == 1:
		words = append(words, "1 item")
	case n.Items != nil:
		words = append(words, fmt.Sprintf("%d items", len(n.Items)))
	case n.HasList():
		words = append(words, "items")
	}
	if n.Max > 1 {
		words = append(words, fmt.Sprint("max ", n.Max))
	}
	if n.Enough > 0 {
		words = append(words, fmt.Sprint("enough ", n.Enough))
	}
	if merge := n.Sub.Merge; merge != nil && merge.Pick {
		words = append(words, "pick")
	} else if merge != nil {
		words = append(words, "merge")
	}
	return strings.Join(words, ", ")
}
