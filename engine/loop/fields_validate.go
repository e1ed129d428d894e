package loop

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// validate checks a value against its field. Missing fields are reported at owner, and messages call the value
// label.
func (c *compiler) validate(v *tree.Value, f *field, label string, owner tree.Range) {
	switch {
	case c.isJSON() && !c.checkJSONType(v, f, label):
	case f.shape == shapeSchema: // answerSchema checks it.
	case f.shape == shapeList:
		for _, item := range v.Elements() {
			c.validate(item, f.elem, label, item.Range)
		}
	case f.shape != shapeObject && f.shape != shapeMap && (f.fields == nil || v.Kind != tree.Map):
		c.validateScalar(v, f, label)
	case v.Kind == tree.Scalar || v.Kind == tree.List:
		c.fail(codeWrongType, c.span(v.Range), fmt.Sprintf("%s must be a map, not %s", label, describeKind(v)), "write it as "+f.example())
	case f.unchecked:
	case f.shape == shapeMap:
		for _, p := range v.Pairs {
			c.withInstance(p.Key, func() {
				c.validateScalar(p.Key, f.key, label)
				c.validate(p.Value, f.elem, p.Key.Text, p.Key.Range)
			})
		}
	default:
		c.validateObject(v, f, label, owner)
	}
}

func describeKind(v *tree.Value) string {
	return [...]string{tree.Null: "empty", tree.Scalar: "text", tree.List: "a list", tree.Map: "a map"}[v.Kind]
}

// example shows the form of an object or a map.
func (f *field) example() string {
	if f.shape == shapeMap {
		return "{ NAME: … }"
	}
	var keys []string
	for i, sub := range f.fields {
		if sub.kinds == nil && (sub.required || i == 0) {
			keys = append(keys, sub.name+": …")
		}
	}
	return "{ " + strings.Join(keys, ", ") + " }"
}

// lookup returns the object's field of that name for a kind of node, or nil.
func (f *field) lookup(name string, kind Kind) *field {
	for i := range f.fields {
		if sub := &f.fields[i]; sub.name == name && sub.takenBy(kind) {
			return sub
		}
	}
	return nil
}

func (c *compiler) validateObject(v *tree.Value, f *field, label string, owner tree.Range) {
	var kind Kind
	if types, given := f.lookup("type", ""), v.Get("type").String(); types != nil && slices.Contains(types.words, given) {
		kind = Kind(given)
	}
	for _, p := range v.Pairs {
		switch sub := f.lookup(p.Key.Text, kind); {
		case sub == nil && f.elem != nil && !c.misspellsMissingField(v, p.Key, f):
			c.validateScalar(p.Key, f.key, label)
			c.validate(p.Value, f.elem, p.Key.Text, p.Key.Range)
		case sub == nil:
			c.reportUnknownField(v, p.Key, f, kind, label)
		case kind == "" && sub.kinds != nil:
			// What the field means depends on a type that is missing or wrong.
		default:
			c.validate(p.Value, sub, sub.name, p.Key.Range)
		}
	}
	for i := range f.fields {
		sub := &f.fields[i]
		switch replaced := sub.alternative != "" && !c.lacks(v, sub.alternative); {
		case sub.kinds != nil && !slices.Contains(sub.kinds, kind):
		case replaced:
			if key := v.Entry(sub.alternative).Key; key != nil && v.Entry(sub.name).Key != nil {
				c.fail(codeConflict, c.span(key.Range), fmt.Sprintf("%s has both %s and %s", label, sub.name, sub.alternative), "remove one of them")
			}
		case sub.required && c.lacks(v, sub.name):
			suggestion := fmt.Sprintf("add %s: %s", sub.name, sub.helpPhrase())
			c.fail(codeMissingField, c.span(owner), fmt.Sprintf("%s has no %s", label, sub.name), suggestion)
		}
	}
}

// misspellsMissingField reports whether a key is similar to a field that its object does not have.
func (c *compiler) misspellsMissingField(object, key *tree.Value, f *field) bool {
	return slices.ContainsFunc(f.fields, func(sub field) bool {
		return object.Entry(sub.name).Key == nil && c.closest(key.Text, []string{sub.name}) != ""
	})
}

// helpPhrase returns a field's help text in a form that can end a sentence.
func (f *field) helpPhrase() string {
	text := f.help
	if first, _, _ := strings.Cut(text, " "); len(first) == 1 || first != strings.ToUpper(first) {
		text = strings.ToLower(text[:1]) + text[1:]
	}
	if f.refers == noNames && f.words != nil {
		text += " (" + joinWithOr(f.words) + ")"
	}
	return text
}

// lacks reports whether an object has no such key. A misspelt key counts as present, since it has been reported
// already.
func (c *compiler) lacks(v *tree.Value, key string) bool {
	return v.Entry(key).Key == nil && !c.misspelt[misspeltField{v, key}]
}

func (c *compiler) reportUnknownField(object, key *tree.Value, f *field, kind Kind, label string) {
	if other := f.lookup(key.Text, ""); other != nil {
		var kinds []string
		for _, k := range other.kinds {
			kinds = append(kinds, string(k))
		}
		c.fail(codeUnknownField, c.span(key.Range), fmt.Sprintf("the type %s takes no %s", kind, key.Text),
			"remove it, or make the type "+joinWithOr(kinds))
		return
	}
	var unused []string
	for i := range f.fields {
		if sub := &f.fields[i]; sub.takenBy(kind) && object.Entry(sub.name).Key == nil {
			unused = append(unused, sub.name)
		}
	}
	suggestion := "remove it"
	if unused != nil {
		suggestion += ", or use " + joinWithOr(unused)
	}
	guess := c.reportUnknown(codeUnknownField, c.word(key), fmt.Sprintf("unknown field %q in %s", key.Text, label), unused, suggestion)
	c.misspelt[misspeltField{object, guess}] = true
}

func (c *compiler) validateScalar(v *tree.Value, f *field, label string) {
	switch {
	case v.Kind == tree.Null && f.nullable:
	case v.Kind == tree.Null:
		suggestion := "give it a value, or remove it"
		if f.fallback != "" {
			suggestion += " (the default is " + f.fallback + ")"
		}
		c.fail(codeWrongType, c.span(v.Range), label+" has no value", suggestion)
	case v.Kind != tree.Scalar:
		c.fail(codeWrongType, c.span(v.Range), fmt.Sprintf("%s must be a single value, not %s", label, describeKind(v)),
			"give one value, in quotes if it starts with a bracket or a brace")
	case f.refers != noNames:
		if !slices.Contains(f.words, v.Text) && !c.names[f.refers].has[v.Text] {
			c.reportUndeclared(f.refers, c.word(v))
		}
	case f.words != nil:
		if !slices.Contains(f.words, v.Text) {
			c.reportUnknown(codeBadValue, c.word(v), fmt.Sprintf("%s cannot be %q", label, v.Text), f.words, "use "+joinWithOr(f.words))
		}
	case f.shape == shapeHook:
		if _, _, ok := splitHook(v.Text); !ok || c.strictJSON() && !jsonHookPattern().MatchString(v.Text) {
			suggestion := hookSuggestion
			if f.fields != nil {
				suggestion += ", or { cmd: … } for a command"
			}
			c.fail(codeBadValue, c.span(v.Range), fmt.Sprintf("%s cannot be %q", label, v.Text), suggestion)
		}
	case f.shape == shapePattern:
		c.pattern(v)
	case f.shape == shapeName && !validName(v.Text):
		c.fail(codeBadName, c.span(v.Range), fmt.Sprintf("%q cannot be a name", v.Text), fmt.Sprintf("use only letters, digits, _ and -, and at most %d bytes", maxNameLength))
	case f.shape == shapeName:
		c.checkJSONName(v)
	case f.shape == shapeVariable && (v.Text == "" || strings.ContainsAny(v.Text, "= \x00")):
		c.fail(codeBadName, c.span(v.Range), fmt.Sprintf("%q cannot be the name of a variable", v.Text), "write each variable as NAME: value")
	case f.required && (v.Text == "" || strings.TrimSpace(v.Text) == "" && !c.isJSON()):
		c.fail(codeBadValue, c.span(v.Range), label+" is empty", "give "+f.helpPhrase())
	default:
		if want := expectedForm(f.shape, v); want != "" {
			c.fail(codeBadValue, c.span(v.Range), fmt.Sprintf("%s cannot be %q", label, v.Text), "use "+want)
		}
	}
}

// expectedForm describes a valid value of that shape. It returns "" if v is valid.
func expectedForm(s shape, v *tree.Value) string {
	switch {
	case s == shapeBool && !boolOf(v) && !strings.EqualFold(v.Text, "false"):
		return "true or false"
	case s == shapeCount && countOf(v) == 0:
		return "a whole number from 1"
	case s == shapeAmount && amountOf(v) == 0:
		return "a number above 0, such as 20 or 2.50"
	case s == shapeDuration && durationOf(v) == 0:
		return "a time with its unit, such as 90s, 45m or 1h30m"
	}
	return ""
}

// These read a scalar, and give zero for one that is left out or wrong.

// boolOf reads a scalar as a boolean. Like countOf, amountOf and durationOf, it returns zero for a missing or
// invalid value.
func boolOf(v *tree.Value) bool { return strings.EqualFold(v.String(), "true") }

func countOf(v *tree.Value) int {
	if n, err := strconv.Atoi(strings.ReplaceAll(v.String(), "_", "")); err == nil {
		return max(n, 0)
	}
	// A whole number may also be written as 2.0 or 1e6.
	if n := amountOf(v); n == math.Trunc(n) && n <= 1<<53 {
		return int(n)
	}
	return 0
}

func amountOf(v *tree.Value) float64 {
	n, err := strconv.ParseFloat(v.String(), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return max(n, 0)
}

func durationOf(v *tree.Value) time.Duration {
	d, err := time.ParseDuration(v.String())
	if err != nil {
		return 0
	}
	return max(d, 0)
}

// pattern compiles a regular expression, once however often it is used.
func (c *compiler) pattern(v *tree.Value) *Pattern {
	p, done := c.patterns[v]
	if done || !v.Is(tree.Scalar) {
		return p
	}
	p, err := compilePattern(v.Text)
	if err != nil {
		c.fail(codeBadPattern, c.span(v.Range), "this is not a regular expression: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "),
			`write a JavaScript pattern without its slashes, with \ before a literal ( [ * + or ?`)
	}
	c.patterns[v] = p
	return p
}
