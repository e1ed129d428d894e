package export

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// mermaidBrackets returns the brackets that give a node its shape. Types without a shape of their own are rectangles.
func mermaidBrackets(kind loop.Kind) (opening, closing string) {
	switch kind {
	case start:
		return "((", "))"
	case park:
		return "([", "])"
	case loop.Prompt:
		return "(", ")"
	case loop.Gate:
		return "{", "}"
	case loop.Stop:
		return "(((", ")))"
	case loop.Each:
		return "[/", "/]"
	case loop.Parallel:
		return "[[", "]]"
	case loop.Subloop:
		return "[/", `\]`
	case loop.If:
		return ">", "]"
	case loop.Commit:
		return "[(", ")]"
	case loop.Revert:
		return "{{", "}}"
	default:
		return "[", "]"
	}
}

// Mermaid returns the graph as a Mermaid flowchart.
func Mermaid(l *loop.Loop) string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	nodes, edges := flatten(l)
	write := func(n node) {
		opening, closing := mermaidBrackets(n.kind)
		fmt.Fprintf(&out, "  %s%s\"%s\"%s\n", n.id, opening, mermaidText(n.label), closing)
	}
	for _, n := range nodes {
		write(n)
		if n.branches != nil {
			fmt.Fprintf(&out, "  subgraph %s_branches [\"at once\"]\n", n.id)
			for _, b := range n.branches {
				out.WriteString("  ")
				write(b)
			}
			out.WriteString("  end\n")
		}
	}
	for _, e := range edges {
		arrow := "-->"
		if e.dashed {
			arrow = "-.->"
		}
		if e.label != "" {
			arrow += `|"` + mermaidText(e.label) + `"|`
		}
		fmt.Fprintf(&out, "  %s %s %s\n", e.from, arrow, e.to)
	}
	return out.String()
}

// mermaidText writes signs as entity codes: even between quotes Mermaid reads HTML, Markdown, icons, maths and directives.
func mermaidText(text string) string {
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		insideWord := strings.ContainsRune("-_.", r) && inWord(i-1) && inWord(i+1)
		// "direction TB" is a statement wherever it stands in a line.
		safeSpace := r == ' ' && i > 0 && !strings.HasSuffix(out.String(), "direction")
		if inWord(i) || insideWord || safeSpace || r == '/' || r == ',' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
