package editor

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"sync"
)

// NewRegexpQuery returns a query for a regular expression in Go's syntax. It ignores case unless matchCase is true.
func NewRegexpQuery(expression string, matchCase bool) (Query, error) {
	if expression == "" {
		return Query{}, nil
	}
	// The expression is first compiled as it was typed, so that an error quotes nothing else.
	compiled, err := regexp.Compile(expression)
	if err == nil && !matchCase {
		compiled, err = regexp.Compile("(?i)" + expression)
	}
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
		for _, lookaround := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
			if strings.HasPrefix(syntaxErr.Expr, lookaround) {
				return Query{}, fmt.Errorf("%s…) is not supported: match the text in a group, and put it back with $1", lookaround)
			}
		}
		return Query{}, fmt.Errorf("%s: %s", syntaxErr.Code, syntaxErr.Expr)
	}
	return Query{expression: compiled}, err
}

// replacementPart matches the parts of a replacement that do not stand for themselves.
var replacementPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$(?:\$|\d+|\w+|\{\w+\})|\\[nt\\]|\$`)
})

// template converts a replacement to the form that regexp.Expand takes. Unlike there, $1x is group 1 and an x, and a
// group that does not exist is an error instead of an empty text.
func (q Query) template(replacement string) (template string, err error) {
	if q.expression == nil {
		return replacement, nil
	}
	escapes := map[string]string{`\n`: "\n", `\t`: "\t", `\\`: `\`, "$$": "$$", "$": "$$"}
	template = replacementPart().ReplaceAllStringFunc(replacement, func(part string) string {
		if text, ok := escapes[part]; ok {
			return text
		}
		name := strings.Trim(part, "${}")
		group, notNumber := strconv.Atoi(name)
		if notNumber != nil {
			group = q.expression.SubexpIndex(name)
		}
		if group < 0 || group > q.expression.NumSubexp() {
			err = fmt.Errorf("the pattern has no group %s: write $$ for a dollar sign", name)
			return strings.ReplaceAll(part, "$", "$$")
		}
		return "${" + strconv.Itoa(group) + "}"
	})
	return template, err
}

// CheckReplacement returns an error if a replacement names a group that the query does not have.
func (q Query) CheckReplacement(replacement string) error {
	_, err := q.template(replacement)
	return err
}

// replacements returns a splice for each match on line n.
func (b *Buffer) replacements(n int, q Query, template string) (splices []splice) {
	if q.expression == nil {
		for start, end := range b.matchesOn(n, q) {
			splices = append(splices, splice{Point{n, start}, Point{n, end}, template})
		}
	} else if n <= b.lastLine() {
		for _, match := range q.expression.FindAllStringSubmatchIndex(b.Line(n), -1) {
			text := q.expression.ExpandString(nil, template, b.Line(n), match)
			splices = append(splices, splice{Point{n, match[0]}, Point{n, match[1]}, string(text)})
		}
	}
	return splices
}
