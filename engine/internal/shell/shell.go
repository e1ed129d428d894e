// Package shell puts values into a command for sh in such a way that they stay
// data. A value is assigned to a variable at the top of the script, and its
// place in the command gets a reference to that variable, quoted as the place needs.
package shell

import (
	"errors"
	"fmt"
	"strings"
)

// Command is shell code with holes: there is one between each two of its pieces.
type Command []string

// Refusal says that a hole is at a place where a value cannot be kept as data.
type Refusal struct {
	Hole  int
	Place string // such as "in arithmetic"
}

func (r *Refusal) Error() string { return "a value cannot stay data " + r.Place }

// Check returns the holes that cannot be filled, or an error if the code does not parse.
func (c Command) Check() ([]*Refusal, error) {
	places, err := c.places()
	var refusals []*Refusal
	for i, p := range places {
		if p.refused != "" {
			refusals = append(refusals, &Refusal{Hole: i, Place: p.refused})
		}
	}
	return refusals, err
}

// Script returns the script that runs the command with one value for each hole.
func (c Command) Script(values []string) (string, error) {
	if len(values) == 0 {
		return strings.Join(c, ""), nil
	}
	places, err := c.places()
	if err != nil {
		return "", err
	}
	var head, body strings.Builder
	for i, p := range places {
		if p.refused != "" {
			return "", &Refusal{Hole: i, Place: p.refused}
		}
		if strings.Contains(values[i], "\x00") {
			return "", errors.New("a value holds a NUL byte, which no command can be given")
		}
		// Without the unset, a variable that came from the environment would stay exported.
		name := fmt.Sprintf("_loopdesk_%d", i)
		fmt.Fprintf(&head, "unset %s; %s='%s'; ", name, name, strings.ReplaceAll(values[i], "'", `'\''`))
		body.WriteString(p.quoting.refer(c[i], name))
	}
	return head.String() + body.String() + c[len(c)-1], nil
}

// quoting is how the shell reads the text at a hole.
type quoting int

const (
	bare quoting = iota
	single
	double // also a here-document
	comment
)

// refer returns the code before a hole, followed by a reference to the variable.
func (q quoting) refer(before, name string) string {
	ref := "${" + name + "}"
	switch q {
	case comment:
		return before
	case single:
		return before + `'"` + ref + `"'`
	case double:
		return settle(before, `\`) + ref
	default:
		// A bare backslash only quotes what follows, so a line break may use it up.
		return settle(before, "\n") + `"` + ref + `"`
	}
}

// settle keeps a final backslash or dollar sign from acting on the reference after it.
func settle(code, afterBackslash string) string {
	if trailing(code, `\`)%2 == 1 {
		return code + afterBackslash
	}
	dollars := trailing(code, "$")
	if dollars > 0 && (dollars+trailing(code[:len(code)-dollars], `\`))%2 == 1 {
		return code[:len(code)-1] + `\$`
	}
	return code
}

func trailing(text, char string) int { return len(text) - len(strings.TrimRight(text, char)) }
