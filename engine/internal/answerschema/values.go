package answerschema

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func types() []string {
	return []string{"object", "array", "string", "number", "integer", "boolean", "null"}
}

func isFlag(v *tree.Value) bool { return v.Literal() == "true" || v.Literal() == "false" }

func (r *reader) setData(k *keyword, v *tree.Value) {
	k.json = v.JSON()
	if json.Unmarshal([]byte(k.json), &k.data) != nil {
		r.fail(v, k.name+" holds a number that is too large", "use a smaller one, or put it in quotes if it is text")
	}
}

// checkValue checks the value of a keyword that holds no schema.
func (r *reader) checkValue(name string, f form, v *tree.Value) {
	need := func(holds bool, what, example string) {
		if !holds {
			r.fail(v, name+" must be "+what, "write it as in "+name+": "+example)
		}
	}
	n, err := strconv.ParseFloat(v.Literal(), 64)
	switch f {
	case valueList:
		need(len(v.Items) > 0, "a list of values", "[ship, fix]")
	case typeNames:
		need(v.Kind != tree.Map && (v.Kind != tree.List || len(v.Items) > 0), "the name of a type, or a list of them", "string")
		r.checkTypes(v)
	case nameList:
		r.checkNames(name, v)
	case nameLists:
		need(v.Kind == tree.Map, "a map from names to lists of names", "{ line: [file] }")
		for _, p := range v.AllEntries() {
			r.checkNames(p.Key.Text, p.Value)
		}
	case number:
		need(err == nil, "a number", "10")
		if name == "multipleOf" && err == nil {
			need(n > 0, "greater than 0", "5")
			if n > 0 && math.Mod(n, 1.0/1024) != 0 {
				r.warn(v, "multipleOf divides in binary floating point, so some multiples of "+v.Text+" would be refused", "remove it, or count in whole units")
			}
		}
	case count:
		need(err == nil && n >= 0 && n <= math.MaxInt32 && n == math.Trunc(n), "a whole number from 0 to 2147483647", "1")
	case flag:
		need(isFlag(v), "true or false", "true")
	case expression:
		need(v.IsText(), "text", "'^[a-z]+$'")
		r.pattern(v)
	default:
	}
}

func (r *reader) checkTypes(v *tree.Value) {
	names := v.Items
	if v.Kind == tree.Scalar || v.Kind == tree.Null {
		names = []*tree.Value{v}
	}
	for _, name := range names {
		switch {
		case name.Kind == tree.Null && name.Text != "":
			r.fail(name, "without quotes, null is a value and not the name of a type", `write "null"`)
		case !slices.Contains(types(), name.Text):
			r.fail(name, fmt.Sprintf("%q is not a type", name.Text), "use one of "+strings.Join(types(), ", "), types()...)
		}
	}
}

func (r *reader) checkNames(name string, v *tree.Value) {
	if v.Kind != tree.List {
		r.fail(v, name+" must be a list of property names", "write it beside properties, as in "+name+": [verdict]")
	}
	for _, item := range v.Items {
		if !item.IsText() {
			r.fail(item, "the name of a property must be text", "put it in quotes")
		}
	}
}

func (r *reader) pattern(v *tree.Value) *regexp.Regexp {
	pattern, err := regexp.Compile(v.Text)
	if err != nil {
		r.fail(v, "this pattern cannot be used: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "),
			"use the syntax of RE2, which has no lookahead and no backreferences")
	}
	return pattern
}

// remark checks a keyword that refuses no value, and notes the anchors.
func (r *reader) remark(s *Schema, v *tree.Value, p tree.Pair) {
	name, text := p.Key.Text, p.Value.Text
	switch {
	case slices.Contains([]string{"title", "description", "format", "$schema", "$id", "$anchor"}, name) && !p.Value.IsText():
		r.fail(p.Value, name+" must be text", "put it in quotes; a property belongs under properties")
	case name == "$anchor", name == "$dynamicAnchor", name == "$id" && strings.HasPrefix(text, "#"):
		r.anchors[strings.TrimPrefix(text, "#")] = s
	case name == "$id" && v != r.root:
		r.fail(p.Key, "$id is supported only at the top of a schema", "remove it, and refer to this part by its path, as in #/$defs/NAME")
	}
}
