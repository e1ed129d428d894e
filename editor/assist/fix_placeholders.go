package assist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
)

// placeholderRules are for placeholders, and for the names in conditions. The checker has fixes of its own for the plainest cases.
func placeholderRules() []rule {
	return []rule{
		{"early-read item-after-done", `\| write \{\{`, func(f finding, _ []string) []repair {
			return f.editingName("Allow it to be missing", func(name string) string { return name + "?" })
		}},
		{"early-read item-after-done", `\| write \(`, func(f finding, _ []string) []repair { return f.givingFallback(f.text()) }},
		{"stale-item", `\| write \{\{`, func(f finding, _ []string) []repair {
			return slices.Concat(
				f.editingName("Read only this item's", func(name string) string { return withItemWord(strings.TrimSuffix(name, "?"), "this_item") + "?" }),
				f.editingName("Read an earlier item's too", func(name string) string { return withItemWord(name, "any_item") }))
		}},
		{"stale-item", `\| write \(`, func(f finding, _ []string) []repair {
			return slices.Concat(f.givingFallback(withItemWord(f.text(), "this_item")), f.replacing("Read an earlier item's too", withItemWord(f.text(), "any_item")))
		}},
		{"stale-item", `leave out this_item`, func(f finding, _ []string) []repair {
			return f.replacing("Leave out this_item", strings.Replace(f.text(), ".this_item", "", 1))
		}},
		{"raw-placeholder", ``, func(f finding, _ []string) []repair {
			return f.replacing("Pass the value as text", strings.NewReplacer("{{{", "{{", "}}}", "}}").Replace(f.text()))
		}},
		{"foreign-template", `^\{\{ *([\w.-]+\??) *\| *(default)?`, func(f finding, name []string) []repair {
			if name[1] != "" {
				name[0] = strings.TrimSuffix(name[0], "?") + "?"
			}
			return f.replacing("Remove the filter", "{{"+name[0]+"}}")
		}},
		{"foreign-template", ``, func(f finding, _ []string) []repair { return f.replacing("Put it in backticks", "`"+f.text()+"`") }},
		{"unknown-placeholder", `for plain braces write`, func(f finding, _ []string) []repair {
			start := strings.LastIndex(f.doc.text[:min(f.start+len("{{"), f.end)], "{{")
			if start < f.Start {
				return nil
			}
			return f.replacingRange("Keep the braces as text", start, start+len("{{"), "{{'{{'}}")
		}},
		{"unknown-placeholder not-in-schema", `end it after (\S+)`, func(f finding, last []string) []repair {
			rest := regexp.MustCompile(`^[\pL\p{Nd}_.-]*`).FindString(f.doc.text[f.start:])
			if !strings.HasSuffix(f.doc.text[:f.start], ".") {
				return nil
			}
			return f.replacingRange("End it after "+last[0], f.start-1, f.start+len(rest), "")
		}},
		{"unknown-placeholder", `follow ".*" with (.*)`, func(f finding, list []string) (repairs []repair) {
			for _, word := range choices(list[0]) {
				repairs = append(repairs, f.editingName("Add ."+word, func(name string) string {
					base := strings.TrimSuffix(name, "?")
					return base + "." + word + name[len(base):]
				})...)
			}
			return repairs
		}},
		{"unknown-placeholder", `\| use (json\.\S+) for a value`, changeTo},
		{"unknown-placeholder", `^(\S+) asks for no value "(.*?)"`, func(_ finding, names []string) []repair {
			return appending("Let "+names[0]+" ask for "+names[1], splice.Path{"nodes", names[0], "ask"}, names[1])
		}},
		{"unknown-placeholder not-in-schema", `name an item by its`, func(f finding, _ []string) []repair {
			return f.replacing("Read the first item", "0."+f.text())
		}},
		{"unknown-placeholder", `^\{\{document\}\} is not filled in`, func(f finding, _ []string) []repair {
			if strings.HasSuffix(f.doc.text[:f.start], `"`) || strings.HasSuffix(f.doc.text[:f.start], "'") {
				return nil // The command has quotes of its own there.
			}
			return changeTo(f, []string{`"$LOOP_FILE"`})
		}},
		{"unknown-placeholder", `^(\S+) is a parallel.*name one of its branches`, func(f finding, id []string) (repairs []repair) {
			start := f.start - len(id[0]+".")
			if !strings.HasSuffix(f.doc.text[:f.start], id[0]+".") {
				return nil
			}
			for _, branch := range f.doc.root.Get("nodes").Get(id[0]).Get("branches").Elements() {
				repairs = append(repairs, f.replacingRange("Read the branch "+branch.Text, start, f.start-1, branch.Text)...)
			}
			return repairs
		}},
		{"bad-expression", `compare it, as in … == "yes"`, func(f finding, _ []string) []repair {
			return f.changingValue(strings.TrimSpace(f.value()) + ` != ""`)
		}},
		{"bad-expression", `write (inputs\.\S+) for the input`, changeTo},
		{"bad-expression", `write (nodes\.\S+) for the node`, func(f finding, name []string) []repair {
			return slices.Concat(changeTo(f, name), changeTo(f, []string{name[0] + ".exit_code"}))
		}},
		{"bad-expression", `put text in quotes`, func(f finding, _ []string) []repair {
			return f.replacing("Put "+f.text()+" in quotes", strconv.Quote(f.text()))
		}},
	}
}

// editingName changes the name in the placeholder that the finding points at. The name includes a final question mark.
func (f finding) editingName(title string, change func(name string) string) []repair {
	m := regexp.MustCompile(`^(\{\{\{? *)([\pL\p{Nd}_.-]+\??)( *\}\}\}?)$`).FindStringSubmatch(f.text())
	if m == nil {
		return nil
	}
	return f.replacing(title, m[1]+change(m[2])+m[3])
}

// givingFallback offers an empty value of each type for a name in a condition. Those of a wrong type fail their trial.
func (f finding) givingFallback(name string) (repairs []repair) {
	for _, empty := range []string{`""`, "0", "false"} {
		text := "(" + name + " ?? " + empty + ")"
		repairs = append(repairs, f.replacing("Change to "+text, text)...)
	}
	return repairs
}

// withItemWord puts this_item or any_item after the node's id in a name such as nodes.test.stdout.
func withItemWord(name, word string) string {
	parts := strings.Split(name, ".")
	return strings.Join(slices.Insert(parts, min(2, len(parts)), word), ".")
}
