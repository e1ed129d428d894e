// Package condition compiles and evaluates the test of an if and the when of a branch.
// The language is a part of expr-lang/expr, with dotted names whose values the caller supplies.
package condition

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

// maxLength is the most characters in a condition. It also bounds how deeply one can nest.
const maxLength = 4096

// Range is a part of a condition's text, given as offsets in runes.
type Range struct{ Start, End int }

// Type is what is known of a name's value before a run.
type Type int

// The types. Their values are a string, an int, and whatever JSON can hold.
const (
	Text Type = iota
	Number
	JSON
)

// Problem is a mistake in a condition.
type Problem struct {
	Range
	Message, Cure string
	Unknown       bool   // the range holds a word that names nothing
	Replacement   string // if it is not empty, it corrects the range
}

// Condition is a parsed condition. It can be evaluated once Compile has found no problem.
type Condition struct {
	Names []Name // in the order of the text

	text    []rune
	masked  string // the text with underscores in place of each name, which makes the name one identifier
	types   []Type
	root    ast.Node
	program *vm.Program
}

// Parse finds the names in a condition, and checks its syntax. A name begins with one of roots.
// The names are returned even with a problem.
func Parse(text string, roots []string) (*Condition, *Problem) {
	c := &Condition{text: []rune(text)}
	switch {
	case len(c.text) > maxLength:
		return c, &Problem{Range: c.whole(), Message: "the condition is longer than the limit of 4,096 characters", Cure: "split it, or let a command decide"}
	case strings.TrimSpace(text) == "":
		return c, &Problem{Message: "the condition is empty", Cure: "write one, such as nodes.test.exit_code == 0"}
	}
	if p := c.scan(roots); p != nil {
		return c, p
	}
	tree, err := parser.Parse(c.masked)
	if err != nil {
		return c, c.syntaxProblem(err)
	}
	c.root = tree.Node
	return c, c.inspect()
}

// Compile checks the types in a condition, given that of each name.
func (c *Condition) Compile(types []Type) *Problem {
	c.types = types
	if p := c.checkComparisons(); p != nil {
		return p
	}
	// The optimizer would turn lists into constants, which the memory budget does not count.
	program, err := expr.Compile(c.masked, expr.Env(readers{}), expr.Optimize(false), expr.Patch(visitor(c.callReader)))
	if err != nil {
		at, message := c.explain(err)
		return &Problem{Range: at, Message: message, Cure: "use values of one type; int(…) and float(…) turn text into a number"}
	}
	if t := program.Node().Type(); t.Kind() != reflect.Bool && t.Kind() != reflect.Interface {
		p := &Problem{Range: c.whole(), Message: "the condition gives " + describeType(t.String()) + ", not true or false", Cure: "compare it, as in … > 0"}
		if t.Kind() == reflect.String {
			p.Cure = `compare it, as in … == "yes" or … != ""`
		}
		return p
	}
	c.program = program
	return nil
}

// visitor calls a function for each node of a syntax tree, children first.
type visitor func(*ast.Node)

func (v visitor) Visit(n *ast.Node) { v(n) }

// callReader replaces a name with a call that reads it, so that only the values that the result depends on are read.
func (c *Condition) callReader(n *ast.Node) {
	i := c.nameAt(*n)
	if i < 0 {
		return
	}
	reader := [...]string{Text: "Text", Number: "Number", JSON: "Any"}[c.types[i]]
	if c.Names[i].Optional {
		reader = "Any"
	}
	ast.Patch(n, &ast.CallNode{Callee: &ast.IdentifierNode{Value: reader}, Arguments: []ast.Node{&ast.IntegerNode{Value: i}}})
}

// nameAt returns the index of the name that a node stands for, or -1.
func (c *Condition) nameAt(n ast.Node) int {
	if id, ok := n.(*ast.IdentifierNode); !ok || !strings.HasPrefix(id.Value, "_") {
		return -1
	}
	return slices.IndexFunc(c.Names, func(name Name) bool { return name.Start == n.Location().From })
}

// whole returns the range of the text without the space around it.
func (c *Condition) whole() Range {
	text := string(c.text)
	start := len(c.text) - len([]rune(strings.TrimLeft(text, " \t\n")))
	return Range{start, start + len([]rune(strings.TrimSpace(text)))}
}

// Slice returns the text of a range.
func (c *Condition) Slice(r Range) string { return string(c.text[r.Start:r.End]) }

// rangeOf returns a location as a range of at least one character. Past the end, that is the last one.
func (c *Condition) rangeOf(at file.Location) Range {
	end := c.whole().End
	start := max(min(at.From, end-1), 0)
	return Range{start, max(min(at.To, end), start+1)}
}

// explain returns the place and the message of one of the library's errors, with the names of Go's types put in plain words.
func (c *Condition) explain(err error) (Range, string) {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return c.whole(), err.Error()
	}
	message := located.Message
	if types, ok := strings.CutPrefix(message, "interface conversion: interface {} is "); ok {
		got, want, _ := strings.Cut(types, ", not ")
		message = fmt.Sprintf("found %s where %s is needed", describeType(got), describeType(want))
	}
	return c.rangeOf(located.Location), strings.NewReplacer("map[string]interface {}", "object", "[]interface {}", "list",
		"interface {}", "any value", "float64", "float", "<nil>", "nil").Replace(message)
}

// describeType puts the name of a Go type in plain words.
func describeType(name string) string {
	switch {
	case name == "string":
		return "text"
	case name == "bool":
		return "true or false"
	case name == "int", name == "float64":
		return "a number"
	case strings.HasPrefix(name, "[]"):
		return "a list"
	case strings.HasPrefix(name, "map["):
		return "an object"
	}
	return "nil"
}
