package export

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// dotShape returns the Graphviz shape of a node. Types without a shape of their own are boxes.
func dotShape(kind loop.Kind) string {
	switch kind {
	case start:
		return "point"
	case park:
		return "plaintext"
	case loop.Prompt:
		return "ellipse"
	case loop.Gate:
		return "diamond"
	case loop.Stop:
		return "doublecircle"
	case loop.Each:
		return "parallelogram"
	case loop.Parallel:
		return "trapezium"
	case loop.Subloop:
		return "box3d"
	case loop.If:
		return "hexagon"
	case loop.Commit:
		return "cylinder"
	case loop.Revert:
		return "invhouse"
	default:
		return "box"
	}
}

// In a label Graphviz also expands escapes such as \N, and HTML entities.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// DOT returns the graph for Graphviz.
func DOT(l *loop.Loop) string {
	var out strings.Builder
	out.WriteString("digraph loop {\n")
	nodes, edges := flatten(l)
	write := func(n node) {
		fmt.Fprintf(&out, "  %s [label=\"%s\", shape=%s];\n", n.id, dotText.Replace(n.label), dotShape(n.kind))
	}
	for _, n := range nodes {
		write(n)
		if n.branches != nil {
			fmt.Fprintf(&out, "  subgraph cluster_%s {\n    label=\"at once\";\n", n.id)
			for _, b := range n.branches {
				out.WriteString("  ")
				write(b)
			}
			out.WriteString("  }\n")
		}
	}
	for _, e := range edges {
		style := ""
		if e.dashed {
			style = ", style=dashed"
		}
		fmt.Fprintf(&out, "  %s -> %s [label=\"%s\"%s];\n", e.from, e.to, dotText.Replace(e.label), style)
	}
	return out.String() + "}\n"
}
