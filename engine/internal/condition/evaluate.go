package condition

import (
	"errors"
	"fmt"
	"strings"

	"github.com/expr-lang/expr"
)

// maxRead is the most bytes that one evaluation may read. A name within any(…) or the like counts each time.
const maxRead = 64 << 20

// Value is the value of a name.
type Value struct {
	Data any    // of the name's Type; nil for an optional name that is missing
	Text string // as a placeholder would give it
}

// readers are the functions that a compiled condition calls, with the index of a name.
type readers struct {
	Text   func(int) (string, error)
	Number func(int) (int, error)
	Any    func(int) (any, error)
}

// evaluation holds the values that one evaluation has read.
type evaluation struct {
	read   func(name int) (Value, error)
	values map[int]Value
	bytes  int
	err    error // why a value could not be read
}

// Holds evaluates the condition. It calls read at most once for each of Names, and returns an error of read as it is.
func (c *Condition) Holds(read func(name int) (Value, error)) (bool, error) {
	e := &evaluation{read: read, values: map[int]Value{}}
	result, err := expr.Run(c.program, readers{Text: reader[string](e), Number: reader[int](e), Any: reader[any](e)})
	holds, isBool := result.(bool)
	switch {
	case e.err != nil:
		return false, e.err
	case err != nil:
		_, message := c.explain(err)
		return false, errors.New(message + c.describeValues(e))
	case !isBool:
		return false, fmt.Errorf("it gives %s, not true or false%s", describeType(fmt.Sprintf("%T", result)), c.describeValues(e))
	}
	return holds, nil
}

func reader[T any](e *evaluation) func(int) (T, error) {
	return func(name int) (T, error) {
		value, known := e.values[name]
		if !known {
			value, e.err = e.read(name)
			e.values[name] = value
		}
		e.bytes += len(value.Text)
		if e.bytes > maxRead {
			e.err = errors.New("it reads more than the limit of 64 MiB; let a command decide")
		}
		data, _ := value.Data.(T)
		return data, e.err
	}
}

// describeValues lists the values that were read, for an error. It leaves out the environment's, which may be secret.
func (c *Condition) describeValues(e *evaluation) string {
	var parts []string
	for i, name := range c.Names {
		value, known := e.values[i]
		switch _, isText := value.Data.(string); {
		case !known || name.Words[0].Text == "env":
		case value.Data == nil:
			parts = append(parts, c.Slice(name.Range)+" is missing")
		case isText:
			parts = append(parts, fmt.Sprintf("%s is the text %.60q", c.Slice(name.Range), value.Text))
		default:
			parts = append(parts, fmt.Sprintf("%s is %.60s", c.Slice(name.Range), value.Text))
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
