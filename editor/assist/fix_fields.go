package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
)

// fieldRules are for fields that are missing, and for those that must go.
func fieldRules() []rule {
	return []rule{
		{"unknown-field", `no param .*add it to params`, func(f finding, _ []string) []repair {
			template := f.doc.editGraph().String(f.up(2).To("template"))
			return appending("Add "+f.name()+" to the params of "+template, splice.Path{"templates", template, "params"}, f.name())
		}},
		{"unknown-field", ``, removal},
		{"bad-name bad-value bad-branch bad-schema unknown-input not-in-schema", `\| remove (?:it|the outcome)[,:]`, removal},
		{"unknown-edge", ``, removalOfKey},
		{"bad-value", `its own fallback|so it cannot take a call`, removal},
		{"bad-schema", `keyword`, removalOfKey},
		{"conflicting-fields shared-checkout", ``, removalOfKey},
		{"conflicting-fields", `has both (\w+) and \w+ \||remove bin or (external)`, func(f finding, other []string) []repair {
			name := other[0] + other[1]
			if name == "pick" {
				return removing("Remove pick", f.up(1).To("merge", name))
			}
			return removing("Remove "+name, f.up(1).To(name))
		}},
		{"duplicate-name", `remove one of them`, func(f finding, _ []string) []repair {
			if f.Key.String() == "name" {
				return removing("Remove the second "+f.value(), f.up(1))
			}
			return removing("Remove the second "+f.value(), f.path)
		}},
		{"unused-session unused-artifact unused-template", `the (\w+ .*) \|`, func(f finding, what []string) []repair {
			return removing("Remove the "+what[0], f.path)
		}},
		{"unsupported-setting", `\| (?:remove \w+, or|use tools.deny)`, removal},
		{"unsupported-setting", `name the whole tool, (\w+)`, changeTo},
		{"unsupported-setting", `name both`, nameEditAndWrite},

		{"missing-field", `defaults.agent for every node: (.*)`, func(_ finding, agents []string) (repairs []repair) {
			for _, name := range choices(agents[0]) {
				repairs = append(repairs, setting("Make "+name+" the default agent", splice.Path{"defaults", agent}, splice.Text(name))...)
			}
			return repairs
		}},
		{"missing-field", `is given no prompt`, func(f finding, _ []string) []repair {
			return slices.Concat(
				setting("Pass the prompt as an argument", f.path.To("new_session_args"), splice.List(splice.Text("{{prompt}}"))),
				setting("Pass the prompt on stdin", f.path.To("prompt_via"), splice.Text("stdin")))
		}},
		{"missing-field", `or (external|clean): true`, func(f finding, field []string) []repair {
			return setting("Add "+field[0]+": true", f.path.To(field[0]), splice.Verbatim("true"))
		}},
		{"missing-field", `but no cap`, func(f finding, _ []string) []repair { return givingCap(f.up(1)) }},
		{"missing-field", `has outcomes, but writes no document`, func(f finding, _ []string) []repair {
			return slices.Concat(f.blank("Add writes", f.up(1), "writes"), f.blank("Add route", f.up(1), "route"))
		}},
		{"missing-field", `gives no value for (\S+)`, func(f finding, param []string) []repair {
			return f.blank("Add "+param[0]+" to vars", f.path[:min(len(f.path), 2)], "vars", param[0])
		}},
		{"missing-field", `needs the input "(.*?)"`, func(f finding, name []string) []repair {
			return f.blank("Add "+name[0]+" to with", f.up(1), "with", name[0])
		}},
		{"missing-field", `writes (.*), which has no guard`, func(f finding, name []string) []repair {
			return f.blank("Add guard to "+name[0], splice.Path{"artifacts", name[0]}, "guard")
		}},
		{"missing-field", `\| add "([^"]+)" (?:or .* )?(?:to machine|with the first step)`, func(f finding, key []string) []repair {
			return f.blank("Add "+key[0]+" to machine", nil, "machine", key[0])
		}},
		{"ask-without-questions", ``, func(finding, []string) []repair {
			return setting("Add questions", splice.Path{"questions", "file"}, splice.Text("Q-{n}.md"))
		}},
	}
}

func removalOfKey(f finding, _ []string) []repair {
	if !f.onKey() {
		return nil
	}
	return removal(f, nil)
}

// givingCap gives a node the cap that other nodes have by default.
func givingCap(node splice.Path) []repair {
	return setting("Add max_visits: 5 to "+node[len(node)-1], node.To("max_visits"), splice.Verbatim("5"))
}

func nameEditAndWrite(f finding, _ []string) []repair {
	other, list := strings.Replace("EditWrite", f.value(), "", 1), f.path
	if f.Key == nil && f.Value.Kind == outline.Scalar {
		list = f.up(1)
	}
	return appending("Add "+other, list, other)
}
