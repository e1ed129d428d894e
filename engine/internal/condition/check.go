package condition

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// Functions lists the functions that a condition may call. None reads the clock, and none takes much more time or memory than
// its arguments are large. Since a condition has no variables either, the limits on what it reads and builds bound its work.
func Functions() []string {
	return strings.Fields(`len int float string trim lower upper split any all none one count filter map sum min max
		abs ceil floor round mean median find first last keys join indexOf hasPrefix hasSuffix trimPrefix trimSuffix type`)
}

func (c *Condition) syntaxProblem(err error) *Problem {
	at, message := c.explain(err)
	p := &Problem{Range: at, Message: message, Cure: "write a condition such as nodes.test.exit_code == 0 && visit < 3"}
	switch token := c.Slice(at); {
	case strings.HasPrefix(message, "unexpected token EOF"):
		p.Message, p.Cure = "the condition ends too early", "complete it, and close each bracket"
	case strings.HasPrefix(message, "literal not terminated"):
		p.Message, p.Cure = "this text has no closing quote", "add one"
	case strings.Contains(message, "(??) cannot be mixed"):
		p.Message, p.Cure = "?? needs brackets here", "write it as in (nodes.review.json.score ?? 0) > 7"
	case token == "=" && c.has(at.Start-2, "=="), token == "=" && c.has(at.Start-2, "!="):
		p.Start -= 2
		p.Replacement = c.Slice(p.Range)[:2]
		p.Message, p.Cure = "there is no operator "+c.Slice(p.Range), "write "+p.Replacement
	case token == "=":
		p.Message, p.Cure, p.Replacement = "= does not compare", "write ==", "=="
	case strings.HasPrefix(message, "unexpected token"):
		p.Message = fmt.Sprintf("%q is not expected here", token)
	}
	return p
}

// inspect marks the names that may be missing, and returns the first part of the syntax tree that a condition may not have.
func (c *Condition) inspect() *Problem {
	var first *Problem
	ast.Walk(&c.root, visitor(func(n *ast.Node) {
		if b, ok := (*n).(*ast.BinaryNode); ok {
			c.markOptional(b)
		}
		if p := c.refuse(*n); p != nil && (first == nil || p.Start < first.Start) {
			first = p
		}
	}))
	return first
}

func (c *Condition) markOptional(b *ast.BinaryNode) {
	mark := func(n ast.Node) {
		if i := c.nameAt(n); i >= 0 {
			c.Names[i].Optional = true
		}
	}
	switch b.Operator {
	case "??":
		mark(b.Left)
		if earlier, ok := b.Left.(*ast.BinaryNode); ok && earlier.Operator == "??" {
			mark(earlier.Right)
		}
	case "==", "!=":
		if _, ok := b.Right.(*ast.NilNode); ok {
			mark(b.Left)
		} else if _, ok := b.Left.(*ast.NilNode); ok {
			mark(b.Right)
		}
	}
}

// refuse returns a problem if a condition may not have that node.
func (c *Condition) refuse(node ast.Node) *Problem {
	at := c.rangeOf(node.Location())
	switch n := node.(type) {
	case *ast.IdentifierNode:
		switch word := strings.ToLower(n.Value); {
		case c.nameAt(n) >= 0:
		case c.has(at.End, "("):
			return unknownFunction(at, n.Value)
		case word == "null" || word == "none":
			return &Problem{Range: at, Message: fmt.Sprintf("unknown name %q", n.Value), Cure: "write nil", Replacement: "nil"}
		case word == "true" || word == "false":
			return &Problem{Range: at, Message: fmt.Sprintf("unknown name %q", n.Value), Cure: "write " + word, Replacement: word}
		default:
			return &Problem{Range: at, Unknown: true, Message: fmt.Sprintf("unknown name %q", n.Value), Cure: "put text in quotes; a name begins as a placeholder does, as with nodes. or inputs."}
		}
	case *ast.BuiltinNode:
		if !slices.Contains(Functions(), n.Name) {
			return unknownFunction(at, n.Name)
		}
	case *ast.CallNode:
		if _, plain := n.Callee.(*ast.IdentifierNode); !plain || c.nameAt(n.Callee) >= 0 {
			return &Problem{Range: at, Message: "a value has no methods", Cure: `write it as in len(x), trim(x) or x contains "text"`}
		}
	case *ast.VariableDeclaratorNode, *ast.SequenceNode:
		return &Problem{Range: c.whole(), Message: "a condition is one expression, with no let or ;", Cure: "join its parts with && or ||"}
	case *ast.MapNode:
		return &Problem{Range: at, Message: "a condition cannot build an object", Cure: "compare the values one by one"}
	}
	return nil
}

func unknownFunction(at Range, name string) *Problem {
	return &Problem{Range: at, Message: fmt.Sprintf("a condition has no function %q", name), Cure: "use one of " + strings.Join(Functions(), ", ")}
}

// checkComparisons refuses a name of type Text where it is used as a number. Two such names have an order,
// but it would put "10" before "9".
func (c *Condition) checkComparisons() *Problem {
	var first *Problem
	ast.Walk(&c.root, visitor(func(n *ast.Node) {
		b, ok := (*n).(*ast.BinaryNode)
		if !ok || first != nil || !slices.Contains(strings.Fields("== != < <= > >= + - * / %"), b.Operator) {
			return
		}
		orders := b.Operator[0] == '<' || b.Operator[0] == '>'
		for _, sides := range [][2]ast.Node{{b.Left, b.Right}, {b.Right, b.Left}} {
			if first == nil && c.isName(sides[0], Text) && (c.isNumber(sides[1]) || orders && c.nameAt(sides[1]) >= 0) {
				at := c.Names[c.nameAt(sides[0])].Range
				number := "float(" + c.Slice(at) + ")"
				first = &Problem{Range: at, Message: c.Slice(at) + " is text, and is used as a number", Cure: "write " + number, Replacement: number}
				if b.Operator == "%" {
					first.Replacement = "int(" + c.Slice(at) + ")"
					first.Cure = "write " + first.Replacement
				}
			}
		}
	}))
	return first
}

func (c *Condition) isName(n ast.Node, t Type) bool {
	i := c.nameAt(n)
	return i >= 0 && c.types[i] == t
}

func (c *Condition) isNumber(n ast.Node) bool {
	switch n.(type) {
	case *ast.IntegerNode, *ast.FloatNode:
		return true
	}
	return c.isName(n, Number)
}
