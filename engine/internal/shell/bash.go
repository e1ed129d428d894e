package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Bash runs the command in a name such as a[$(cmd)], wherever it takes a text as a name or a number.
// These are the places where only bash would run a value.
const (
	asVariableName  = "as the name of a variable"
	inTypedVariable = "in a variable that is declared as a number, an array or a reference"
	inBashCode      = "as code for a builtin of bash"
	inEvaluated     = "in a variable that bash evaluates as a number or a name"
)

// bashCheck collects the holes whose values bash would run.
type bashCheck struct {
	offsets   []uint
	refused   map[int]string           // the place of each such hole
	assigned  map[string][]syntax.Node // the words that each variable is given
	evaluated []string                 // the variables whose values are evaluated
}

// CheckBash returns the holes that Check allows, but whose values bash would run. It follows a value through
// assignments and for loops, and not through files, pipes or the arguments of functions.
func (c Command) CheckBash() []*Refusal {
	places, err := c.places()
	file, _ := parse(strings.Join(c, holeMarker))
	if err != nil {
		return nil // Check reports it.
	}
	b := bashCheck{offsets: c.offsets(), refused: map[int]string{}, assigned: map[string][]syntax.Node{}}
	var path []syntax.Node
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			path = path[:len(path)-1]
			return true
		}
		if len(path) > 0 && isArithmetic(path[len(path)-1], n) {
			b.evaluate(n, inEvaluated, true)
		}
		path = append(path, n)
		b.visit(n)
		return true
	})
	for len(b.evaluated) > 0 {
		name := b.evaluated[0]
		words := b.assigned[name]
		b.evaluated = b.evaluated[1:]
		delete(b.assigned, name)
		for _, word := range words {
			b.evaluate(word, inEvaluated, true)
		}
	}
	var refusals []*Refusal
	for hole, p := range places {
		if b.refused[hole] != "" && p.refused == "" {
			refusals = append(refusals, &Refusal{Hole: hole, Place: b.refused[hole]})
		}
	}
	return refusals
}

func (b *bashCheck) visit(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Assign:
		if n.Name != nil && n.Value != nil {
			b.assigned[n.Name.Value] = append(b.assigned[n.Name.Value], n.Value)
		} else if n.Name != nil && n.Array != nil {
			b.assigned[n.Name.Value] = append(b.assigned[n.Name.Value], n.Array)
		}
	case *syntax.WordIter:
		for _, item := range n.Items {
			b.assigned[n.Name.Value] = append(b.assigned[n.Name.Value], item)
		}
	case *syntax.ParamExp:
		if n.Param != nil && (n.Excl && n.Index == nil || n.Exp != nil && n.Exp.Op == syntax.OtherParamOps && n.Exp.Word.Lit() == "P") {
			b.evaluated = append(b.evaluated, n.Param.Value)
		}
	case *syntax.DeclClause:
		b.visitDeclaration(n)
	case *syntax.CallExpr:
		b.visitCall(n.Args)
	}
}

func (b *bashCheck) visitDeclaration(n *syntax.DeclClause) {
	options := ""
	for _, arg := range n.Args {
		switch {
		case arg.Name == nil && arg.Value != nil && strings.HasPrefix(arg.Value.Lit(), "-"):
			options += arg.Value.Lit()
		case arg.Name == nil:
			b.evaluate(arg, asVariableName, false)
		case strings.ContainsAny(options, "in"):
			b.evaluated = append(b.evaluated, arg.Name.Value)
			b.evaluate(arg, inTypedVariable, false)
		case strings.ContainsAny(options, "aA") && arg.Value != nil:
			b.evaluate(arg.Value, inTypedVariable, false)
		}
	}
}

func (b *bashCheck) visitCall(args []*syntax.Word) {
	for len(args) > 1 && (args[0].Lit() == "builtin" || args[0].Lit() == "command") {
		args = args[1:]
	}
	for i := 1; i < len(args); i++ {
		switch before := args[i-1].Lit(); args[0].Lit() {
		case "eval", "compgen", "complete", "alias", "let", "declare", "local", "typeset":
			b.evaluate(args[i], inBashCode, false)
		case "trap":
			if i == 1 || before == "--" {
				b.evaluate(args[i], inBashCode, false)
			}
		case "unset", "read", "mapfile", "readarray":
			if !slices.Contains([]string{"-d", "-p", "-n", "-N"}, before) || args[0].Lit() == "unset" {
				b.evaluate(args[i], asVariableName, false)
			}
		case "printf":
			if i == 2 && before == "-v" || i == 1 && len(args) > 2 && beginsWithHole(args[i]) { // A format that is -vNAME is that option.
				b.evaluate(args[i], asVariableName, false)
			}
		case "test", "[", "wait":
			if before == "-v" || before == "-p" && args[0].Lit() == "wait" {
				b.evaluate(args[i], asVariableName, false)
			}
		}
	}
}

// evaluate notes that bash evaluates the text of n: its holes are refused, and so are those in the variables that it reads.
// In arithmetic a bare word reads a variable too. What a command in it prints is that command's own.
func (b *bashCheck) evaluate(n syntax.Node, place string, arithmetic bool) {
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst:
			return false
		case *syntax.ParamExp:
			if n.Param != nil && !n.Length {
				b.evaluated = append(b.evaluated, n.Param.Value)
			}
			return false
		case *syntax.Lit, *syntax.SglQuoted:
			if word, bare := n.(*syntax.Lit); bare && arithmetic {
				b.evaluated = append(b.evaluated, word.Value)
			}
			i, _ := slices.BinarySearch(b.offsets, n.Pos().Offset())
			for ; i < len(b.offsets) && b.offsets[i] < n.End().Offset(); i++ {
				b.refused[i] = cmp.Or(b.refused[i], place)
			}
		}
		return true
	})
}

// beginsWithHole reports whether a value gives the first character of a word.
func beginsWithHole(word *syntax.Word) bool {
	part := word.Parts[0]
	if quoted, ok := part.(*syntax.DblQuoted); ok && len(quoted.Parts) > 0 {
		part = quoted.Parts[0]
	}
	switch part := part.(type) {
	case *syntax.Lit:
		return strings.HasPrefix(part.Value, holeMarker)
	case *syntax.SglQuoted:
		return strings.HasPrefix(part.Value, holeMarker)
	}
	return false
}
