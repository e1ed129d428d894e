package assist

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
)

// valueRules are for values that have the wrong form, or the wrong word.
func valueRules() []rule {
	const listsWords = "bad-value bad-schema not-in-schema unknown-edge unknown-export unknown-placeholder " +
		"unknown-agent unknown-session unknown-artifact unknown-input unknown-template"
	return []rule{
		{listsWords, `(?:\||, or) use (?:one of )?([^;]*?)(?:, or (?:add|end) .*)?$`, func(f finding, list []string) (repairs []repair) {
			for _, word := range choices(list[0]) {
				repairs = append(repairs, changeTo(f, []string{word})...)
			}
			return repairs
		}},
		{"bad-value", `write a number from 1 to (\d+)`, changeTo},
		{"bad-value", `a time with its unit`, addUnit},
		{"bad-value", `a number above 0|a whole number from 1`, func(f finding, _ []string) []repair {
			number := strings.Trim(f.value(), "$ USDusd")
			if thousands, ok := strings.CutSuffix(strings.ToLower(number), "k"); ok && !strings.Contains(number, ".") {
				number = thousands + "000"
			}
			if regexp.MustCompile(`^\d{1,3}(,\d{3})+$`).MatchString(number) {
				number = strings.ReplaceAll(number, ",", "")
			}
			return setting("Change to "+number, f.path, splice.Verbatim(number))
		}},
		{"bad-value", `for a command$`, func(f finding, _ []string) []repair {
			return setting("Run it as a command", f.path, splice.Map(splice.Text(f.value()).Named("cmd")))
		}},
		{"bad-value", `write keys joined by dots`, func(f finding, _ []string) []repair {
			return f.changingValue(strings.Join(strings.FieldsFunc(f.value(), func(r rune) bool { return r == '.' }), "."))
		}},
		{"unknown-node unknown-agent unknown-session unknown-artifact", `no (\w+) "(.*)" \| did you mean "(.*)"`, correctInstanceValue},
		{"bad-schema", `write "null"`, func(f finding, _ []string) []repair { return setting("Quote the value", f.path, splice.Text("null")) }},
		{"bad-pattern", ``, func(f finding, _ []string) []repair {
			return setting("Match the text literally", f.path, splice.Text(regexp.QuoteMeta(f.value())))
		}},
		{"bad-name", `use only letters`, mendName},
		{"bad-schema", `written as text`, func(f finding, _ []string) []repair {
			return setting("Write the schema as a map", f.path, splice.Verbatim(strings.TrimSpace(f.value())))
		}},
		{"joined-items", ``, splitItems},

		{"wrong-type", `has no value|not null`, func(f finding, _ []string) []repair {
			return removing("Remove the blank "+f.name()+" on line "+strconv.Itoa(f.doc.pos(f.Start).Line), f.path)
		}},
		{"wrong-type", `in quotes if it starts|must be a string, not (?:a number|true|false)`, func(f finding, _ []string) []repair {
			if f.Value == nil || f.Value.Kind != outline.Scalar && !f.Value.Flow {
				return nil
			}
			return setting("Quote the value", f.path, splice.Text(f.text()))
		}},
		{"wrong-type", `must be a single value, not a list|must be a string, not a list`, func(f finding, _ []string) []repair {
			if items := f.Value.Elements(); len(items) == 1 && items[0].Kind == outline.Scalar {
				return setting("Take the value out of its list", f.path, splice.Text(items[0].Decode(f.doc.text)))
			}
			return nil
		}},
		{"wrong-type bad-schema", `must be a (?:whole )?number`, func(f finding, _ []string) []repair {
			return setting("Remove the quotes", f.path, splice.Verbatim(f.value()))
		}},
		{"wrong-type bad-schema", `must be a list(?:, not a string| of property names)`, func(f finding, _ []string) []repair {
			if f.value() == "" || f.value() == "true" {
				return nil
			}
			return setting("Put the value in a list", f.path, splice.List(splice.Text(f.value())))
		}},
		{"wrong-type", `not (?:text|a string|a number) \| write it as \{ ([a-z_]+): … \}`, func(f finding, key []string) []repair {
			return setting("Write it as { "+key[0]+": "+f.value()+" }", f.path, splice.Map(splice.Verbatim(f.text()).Named(key[0])))
		}},
		{"wrong-type", `^sessions must be a map`, func(f finding, _ []string) []repair {
			var entries []splice.Value
			for _, name := range f.Value.Elements() {
				entries = append(entries, splice.Map().Named(name.Text))
			}
			return setting("Write the sessions as a map", f.path, splice.Map(entries...).LaidOutLike(f.Value))
		}},

		{"bad-file-name", `has a folder in it`, func(f finding, _ []string) []repair {
			return f.changingValue(path.Base(strings.ReplaceAll(f.value(), `\`, "/")))
		}},
		{"bad-file-name", `must hold \{n\} once`, func(f finding, _ []string) []repair {
			name := regexp.MustCompile(`-?\{\w*\}`).ReplaceAllString(f.value(), "")
			return f.changingValue(strings.TrimSuffix(name, path.Ext(name)) + "-{n}" + path.Ext(name))
		}},
		{"bad-file-name", `the only variable here is (\S+)`, func(f finding, counter []string) []repair {
			return f.changingValue(regexp.MustCompile(`\{+[^{}]*\}+`).ReplaceAllString(f.value(), counter[0]))
		}},
		{"bad-file-name", `two dots in a row`, func(f finding, _ []string) []repair {
			return f.changingValue(regexp.MustCompile(`\.\.+`).ReplaceAllString(f.value(), "."))
		}},
		{"file-collision", ``, func(f finding, _ []string) []repair {
			return f.changingValue(f.path[max(len(f.path)-2, 0)] + "-" + f.value())
		}},
		{"bad-freeze", ``, func(f finding, _ []string) []repair { return removing("Do not freeze "+f.value()+" here", f.path) }},
		{"bad-freeze", `take \{attempt\} out`, func(f finding, _ []string) []repair {
			file := splice.Path{"artifacts", f.value(), "file"}
			name := regexp.MustCompile(`[-_.]?\{attempt\}`).ReplaceAllString(f.doc.editGraph().String(file), "")
			if strings.TrimSuffix(name, path.Ext(name)) == "" {
				name = f.value() + name
			}
			return setting("Keep "+f.value()+" in one file, "+name, file, splice.Text(name))
		}},
	}
}

// changeTo puts the first group in place of what the finding points at.
func changeTo(f finding, word []string) []repair {
	if f.Value != nil && !f.onKey() && (word[0] == "true" || word[0] == "false") && f.value() == strings.Trim(f.text(), `"'`) {
		return setting("Change to "+word[0], f.path, splice.Verbatim(word[0]))
	}
	return f.replacing("Change to "+word[0], word[0])
}

func (f finding) changingValue(name string) []repair {
	return setting("Change to "+name, f.path, splice.Text(name))
}

// correctInstanceValue corrects a misspelt name where an instance gives it. The finding points at the template.
func correctInstanceValue(f finding, groups []string) (repairs []repair) {
	wrong, right := symbol{groups[0], groups[1]}, groups[2]
	for _, m := range f.doc.names {
		if m.symbol == wrong && f.Fixes == nil && f.doc.root.Get("instances").Has(m.start) {
			repairs = append(repairs, rewriting("Change to "+right, splice.Edit{Start: m.start, End: m.end, Text: right})...)
		}
	}
	return repairs
}

// addUnit mends a time such as 45, "10 min" or 2d.
func addUnit(f finding, _ []string) (repairs []repair) {
	m := regexp.MustCompile(`^(\d+(?:\.\d+)?) *(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?|(d)(?:ays?)?)?$`).FindStringSubmatch(strings.ToLower(f.value()))
	if m == nil {
		return nil
	}
	unit := strings.Join(m[2:], "")
	times := []string{m[1] + unit}
	switch unit {
	case "":
		times = []string{m[1] + "s", m[1] + "m"}
	case "d":
		days, _ := strconv.ParseFloat(m[1], 64) // The pattern admits only numbers.
		times = []string{strconv.FormatFloat(days*24, 'f', -1, 64) + "h"}
	}
	for _, time := range times {
		repairs = append(repairs, changeTo(f, []string{time})...)
	}
	return repairs
}

// mendName puts dashes in place of what a name cannot hold, in its declaration and wherever it is used.
func mendName(f finding, _ []string) []repair {
	old := strings.Trim(f.text(), `"'`)
	name := strings.Join(strings.FieldsFunc(old, func(r rune) bool { return !nameRune(r) }), "-")
	i := slices.IndexFunc(f.doc.names, func(m mention) bool { return m.declares && m.name == old && f.start <= m.start && m.end <= f.end })
	if i < 0 {
		return f.replacing("Rename to "+name, name)
	}
	var edits []splice.Edit
	for _, m := range f.doc.names {
		edit := splice.Edit{Start: m.start, End: m.end, Text: name}
		if m.symbol == f.doc.names[i].symbol && !m.generated && !slices.Contains(edits, edit) {
			edits = append(edits, edit)
		}
	}
	return rewriting("Rename to "+name, edits...)
}

// splitItems makes an item of each line or, if there is one line, of each part between commas.
func splitItems(f finding, _ []string) []repair {
	parts := strings.Split(f.value(), ",")
	if strings.Contains(f.text(), "\n") {
		parts = strings.Split(f.text(), "\n")
	}
	var items []splice.Value
	for _, part := range parts {
		if text := strings.TrimPrefix(strings.TrimSpace(part), "- "); text != "" {
			items = append(items, splice.Text(text))
		}
	}
	if len(items) == 0 {
		return nil
	}
	return one("Split it into "+strconv.Itoa(len(items))+" items", func(g *graphEdit) {
		if f.Key != nil {
			g.set(f.path, splice.List(items...))
			return
		}
		for _, item := range slices.Backward(items[1:]) {
			g.InsertAfter(f.path, item)
		}
		g.set(f.path, items[0])
	})
}
