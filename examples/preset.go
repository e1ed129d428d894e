package examples

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Preset is a loop template with parameters.
type Preset struct {
	Name    string
	Summary string
	Params  []Param
	text    string
}

// Param is a parameter of a preset. It is required if it has no default.
type Param struct {
	Name    string
	Help    string
	Default string
}

// Presets lists the presets.
func Presets() []Preset {
	agent := Param{"agent", "the agent to use", "claude"}
	test := Param{"test", "the command that runs the tests", ""}
	presets := []Preset{
		{Name: "issue", Params: []Param{test, agent}},
		{Name: "tasks", Params: []Param{{"tasks", "the file that holds a task on each line", ""}, test, agent}},
		{Name: "reviewers", Params: []Param{test, {"base", "the commit or branch that the change began from", "HEAD"}, agent}},
		{Name: "propose", Params: []Param{test, agent}},
		{Name: "upgrade", Params: []Param{
			{"outdated", "the command that prints an outdated dependency on each line", ""},
			{"upgrade", "the command that upgrades the dependency $DEP", ""},
			{"install", "the command that installs what the lock file names", "true"},
			test, agent,
		}},
		{Name: "plan", Params: []Param{
			{"plan", "the file that holds the plan", ""},
			{"typecheck", "the command that checks types", "pnpm type:check"},
			{"lint", "the command that lints", "pnpm lint"},
			{test.Name, test.Help, "pnpm test"}, agent,
		}},
		{Name: "fix-until-green", Params: []Param{test, agent}},
	}
	for i := range presets {
		p := &presets[i]
		text, _ := FS.ReadFile("presets/" + p.Name + ".yaml") // The file is embedded, and a test checks that it exists.
		p.text = string(text)
		first, _, _ := strings.Cut(p.text, "\n")
		p.Summary = strings.TrimPrefix(first, "# ")
	}
	return presets
}

// Render returns the preset's loop file. Values are escaped, so none is read as YAML or as a placeholder.
func (p Preset) Render(values map[string]string) (string, error) {
	filled := map[string]string{}
	for _, param := range p.Params {
		filled[param.Name] = cmp.Or(values[param.Name], param.Default)
		if filled[param.Name] == "" {
			return "", fmt.Errorf("the preset %s needs --%s: %s", p.Name, param.Name, param.Help)
		}
	}
	for name := range values {
		if !slices.ContainsFunc(p.Params, func(param Param) bool { return param.Name == name }) {
			return "", fmt.Errorf("the preset %s takes no --%s; see loopdesk preset list", p.Name, name)
		}
	}
	// A <<parameter>> is either the whole value of a key or a whole line of a block.
	blank := regexp.MustCompile(`(?m)^( *)(\w+: )?<<([\w-]+)>>$`)
	return blank.ReplaceAllStringFunc(p.text, func(line string) string {
		m := blank.FindStringSubmatch(line)
		indent, key, value := m[1], m[2], strings.ReplaceAll(filled[m[3]], "{{", "{{'{{'}}")
		if key != "" {
			return indent + key + strconv.Quote(value)
		}
		return indent + strings.ReplaceAll(value, "\n", "\n"+indent)
	}), nil
}
