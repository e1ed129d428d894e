package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// holeMarker fills each hole while the code is parsed. It means nothing to a
// shell, and cannot be part of a variable's name.
const holeMarker = "§"

// These are the places where a value could be run as code or misread, so none is allowed.
const (
	inArithmetic    = "in arithmetic"
	asCommand       = "as the name of a command"
	inShellScript   = "in the script of sh -c"
	inEval          = "in the arguments of eval"
	inBackticks     = "inside backticks"
	inQuotedHeredoc = "in a quoted here-document"
	asDelimiter     = "as the delimiter of a here-document"
	asDescriptor    = "as a file descriptor"
	inDollarQuotes  = "inside $'…'"
	asName          = "as part of a name"
)

// place describes the syntax around a hole.
type place struct {
	quoting quoting
	refused string // why no value is allowed here, or empty
}

// SyntaxError says that a command does not parse.
type SyntaxError struct {
	Line int
	Text string
	Near string // the code from the error to the next hole or line
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d of the command: %s", e.Line, e.Text)
}

func parse(code string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(syntax.LangBash), syntax.KeepComments(true)).Parse(depthLimitedReader{strings.NewReader(code)}, "")
}

// places parses the command and says what surrounds each hole. The grammar is
// bash's, since that is sh on macOS and it evaluates text in more places than dash does.
func (c Command) places() ([]place, error) {
	code := strings.Join(c, holeMarker)
	file, err := parse(code)
	if err != nil {
		if parse := (syntax.ParseError{}); errors.As(err, &parse) {
			near, _, _ := strings.Cut(code[min(int(parse.Pos.Offset()), len(code)):], "\n")
			near, _, _ = strings.Cut(near, holeMarker)
			return nil, &SyntaxError{Line: int(parse.Pos.Line()), Text: strings.ReplaceAll(parse.Text, holeMarker, "{{…}}"), Near: near}
		}
		return nil, err
	}
	offsets, places := c.offsets(), slices.Repeat([]place{{refused: asName}}, len(c)-1)
	var path []syntax.Node
	syntax.Walk(file, func(n syntax.Node) bool {
		if n != nil && len(path) > maxDepth {
			err = errTooDeep
			return false
		}
		if n == nil {
			path = path[:len(path)-1]
			return true
		}
		path = append(path, n)
		switch n.(type) {
		case *syntax.Lit, *syntax.SglQuoted, *syntax.Comment:
			i, _ := slices.BinarySearch(offsets, n.Pos().Offset())
			for ; i < len(offsets) && offsets[i] < n.End().Offset(); i++ {
				places[i] = placeOf(path)
			}
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return places, nil
}

// offsets returns where each hole is in the code that is parsed.
func (c Command) offsets() []uint {
	var offsets []uint
	var offset uint
	for _, piece := range c[:len(c)-1] {
		offset += uint(len(piece))
		offsets = append(offsets, offset)
		offset += uint(len(holeMarker))
	}
	return offsets
}

// placeOf returns the place of a hole, given the syntax nodes from the root down to the text that contains it.
func placeOf(path []syntax.Node) place {
	switch path[len(path)-1].(type) {
	case *syntax.Comment:
		return place{quoting: comment}
	case *syntax.Lit:
		switch path[len(path)-2].(type) {
		case *syntax.Word, *syntax.DblQuoted:
		default:
			return place{refused: asName}
		}
	}
	var p place
	for i, n := range path {
		var child syntax.Node
		if i+1 < len(path) {
			child = path[i+1]
		}
		if isArithmetic(n, child) {
			return place{refused: inArithmetic}
		}
		if sub, ok := n.(*syntax.CmdSubst); ok && sub.Backquotes {
			return place{refused: inBackticks}
		}
		p = p.enter(n, child)
	}
	return p
}

// enter returns the place that results from descending through n to its child.
func (p place) enter(n, child syntax.Node) place {
	switch n := n.(type) {
	case *syntax.CmdSubst, *syntax.ProcSubst:
		return place{}
	case *syntax.CallExpr:
		p.refused = callRefusal(n.Args, child)
	case *syntax.Redirect:
		return redirectPlace(n, child)
	case *syntax.DblQuoted:
		p.quoting = doubleQuoted
	case *syntax.ParamExp:
		if takesPattern(n) {
			p.quoting = unquoted // the quotes around an expansion do not quote its pattern
		}
	case *syntax.SglQuoted:
		if n.Dollar {
			p.refused = inDollarQuotes
		} else if p.quoting != doubleQuoted { // in "${x:-'…'}" they are plain characters
			p.quoting = singleQuoted
		}
	}
	return p
}

func takesPattern(n *syntax.ParamExp) bool {
	removals := []syntax.ParExpOperator{syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix}
	return n.Repl != nil || n.Exp != nil && slices.Contains(removals, n.Exp.Op)
}

// callRefusal returns why child, a word of a command, cannot hold a value, or "" if it can.
func callRefusal(args []*syntax.Word, child syntax.Node) string {
	if _, ok := child.(*syntax.Word); !ok {
		return ""
	}
	for len(args) > 1 && (args[0].Lit() == "exec" || args[0].Lit() == "command") {
		args = args[1:]
	}
	switch {
	case child == args[0]:
		return asCommand
	case args[0].Lit() == "eval":
		return inEval
	case isScript(args, child):
		return inShellScript
	}
	return ""
}

// isScript reports whether a word is the code of a shell that the call starts, also through a program such as xargs.
func isScript(args []*syntax.Word, child syntax.Node) bool {
	shell, takesCode := false, false
	for i, arg := range args {
		switch text := arg.Lit(); {
		case !shell:
			shell, takesCode = slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "ash"}, filepath.Base(text)), false
		case strings.HasPrefix(text, "-") && syntax.Node(arg) != child:
			takesCode = takesCode || !strings.HasPrefix(text, "--") && strings.Contains(text, "c")
		case strings.HasPrefix(args[i-1].Lit(), "-") && strings.HasSuffix(args[i-1].Lit(), "o"): // the name of an option
		case syntax.Node(arg) == child:
			return takesCode
		default:
			shell = false
		}
	}
	return false
}

func redirectPlace(n *syntax.Redirect, child syntax.Node) place {
	switch {
	case n.Op == syntax.DplIn || n.Op == syntax.DplOut:
		return place{refused: asDescriptor}
	case n.Op != syntax.Hdoc && n.Op != syntax.DashHdoc:
		return place{}
	case child == n.Word:
		return place{refused: asDelimiter}
	case n.Word.Lit() == "" || strings.Contains(n.Word.Lit(), `\`):
		return place{refused: inQuotedHeredoc}
	}
	return place{quoting: doubleQuoted}
}

// isArithmetic reports whether n evaluates child as a number, which in bash can run commands.
func isArithmetic(n, child syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
		return true
	case *syntax.ParamExp:
		return n.Slice != nil || n.Index != nil && child == n.Index
	case *syntax.Assign:
		return n.Index != nil && child == n.Index
	case *syntax.ArrayElem:
		return n.Index != nil && child == n.Index
	case *syntax.UnaryTest:
		return n.Op == syntax.TsVarSet
	case *syntax.BinaryTest:
		comparisons := []syntax.BinTestOperator{syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr}
		return slices.Contains(comparisons, n.Op)
	}
	return false
}
