package testfile

import (
	"bytes"
	"errors"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// Append returns a test file's text with one more case at its end, given as the lines of a map.
// The result is UTF-8, with the file's own indent and line ends.
func Append(text []byte, lines []string) ([]byte, error) {
	src := tree.NewSource(text)
	root, _ := tree.YAML(src)
	cases, indent := root.Get("cases").Elements(), "  "
	if len(cases) > 0 {
		line, _ := src.Position(root.Get("cases").Start)
		indent = strings.TrimSuffix(src.Line(line), strings.TrimLeft(src.Line(line), " "))
	}
	all := strings.TrimSuffix(src.Text, "\n") + "\n" + indent + "- " + strings.Join(lines, "\n"+indent+"  ") + "\n"
	if bytes.ContainsRune(text, '\r') {
		all = strings.ReplaceAll(all, "\n", "\r\n")
	}
	if f, _ := Parse("", []byte(all)); f == nil || len(f.Cases) != len(cases)+1 {
		return nil, errors.New("a case cannot be added at the end of the test file; make cases its last key, with a - before each case")
	}
	return []byte(all), nil
}
