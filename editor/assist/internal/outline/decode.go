package outline

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

var (
	lineBreakPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[ \t]*\n[ \t\n]*`)
	})
	// The parser takes these three characters for line breaks, which a loop file does not. Private-use runes stand in
	// for them.
	hideBreaks = strings.NewReplacer("\u0085", "\U0010FFFA", "\u2028", "\U0010FFFB", "\u2029", "\U0010FFFC")
	showBreaks = strings.NewReplacer("\U0010FFFA", "\u0085", "\U0010FFFB", "\u2028", "\U0010FFFC", "\u2029")
)

// IsNull reports whether the value is missing, empty or written as null.
func (v *Value) IsNull() bool {
	if v == nil || v.Kind == Empty {
		return true
	}
	if v.IsProse() && len(v.Pairs) == 1 {
		v = v.Pairs[0].Key
	}
	return v.Kind == Scalar && !v.Quoted && (v.Text == "null" || v.Text == "Null" || v.Text == "NULL" || v.Text == "~")
}

// Decode returns what a scalar or prose means, with its escapes, folds and indentation resolved. text is what was
// read. A scalar that is not valid yet is returned as it is written.
func (v *Value) Decode(text string) string {
	switch {
	case v.IsNull():
		return ""
	case v.Header != "":
		return v.decodeAs(strings.Repeat(" ", v.Indent) + "key: " + text[v.outerStart():min(v.End+1, len(text))])
	case v.Quoted && strings.ContainsAny(v.Text, "\\'\n"):
		written, decoded := text[v.outerStart():min(v.End+1, len(text))], ""
		if json.Unmarshal([]byte(written), &decoded) == nil {
			return decoded
		}
		return v.decodeAs("key: " + written)
	case v.IsProse():
		return fold(text[v.Start:v.End])
	}
	return fold(v.Text)
}

func (v *Value) decodeAs(entry string) string {
	var decoded struct{ Key string }
	if yaml.Unmarshal([]byte(hideBreaks.Replace(entry)), &decoded) != nil {
		return v.Text
	}
	return showBreaks.Replace(decoded.Key)
}

// fold joins the lines of a plain value. Only an empty line leaves a line break.
func fold(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	return lineBreakPattern().ReplaceAllStringFunc(strings.TrimSpace(text), func(gap string) string {
		if breaks := strings.Count(gap, "\n"); breaks > 1 {
			return strings.Repeat("\n", breaks-1)
		}
		return " "
	})
}
