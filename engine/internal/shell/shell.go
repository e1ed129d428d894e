// Package shell puts values into a command for sh in such a way that they stay
// data. A value is assigned to a variable at the top of the script, and its
// place in the command gets a reference to that variable, quoted as the place needs.
package shell

import (
	"errors"
	"fmt"
	"strings"
)

// Command is shell code with holes for values. There is one hole between each pair of adjacent strings.
type Command []string

// Refusal says that a hole is at a place where a value cannot be kept as data.
type Refusal struct {
	Hole  int
	Place string // such as "in arithmetic"
}

func (r *Refusal) Error() string { return "a value cannot be passed safely " + r.Place }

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
		body.WriteString(p.quoting.appendReference(c[i], name))
	}
	return head.String() + body.String() + c[len(c)-1], nil
}

// quoting is how the shell reads the text at a hole.
type quoting int

const (
	unquoted quoting = iota
	singleQuoted
	doubleQuoted // also a here-document
	comment
)

// appendReference returns the code before a hole, followed by a reference to the named variable.
func (q quoting) appendReference(before, name string) string {
	ref := "${" + name + "}"
	switch q {
	case comment:
		return before
	case singleQuoted:
		return before + `'"` + ref + `"'`
	case doubleQuoted:
		return escapeEnding(before, `\`) + ref
	default:
		// Outside quotes, a newline cancels a final backslash, because the shell removes the pair.
		return escapeEnding(before, "\n") + `"` + ref + `"`
	}
}

// escapeEnding keeps a final backslash or dollar sign in code from changing the meaning of the reference that follows it.
func escapeEnding(code, afterBackslash string) string {
	if countTrailing(code, `\`)%2 == 1 {
		return code + afterBackslash
	}
	dollars := countTrailing(code, "$")
	if dollars > 0 && (dollars+countTrailing(code[:len(code)-dollars], `\`))%2 == 1 {
		return code[:len(code)-1] + `\$`
	}
	return code
}

func countTrailing(text, char string) int { return len(text) - len(strings.TrimRight(text, char)) }
