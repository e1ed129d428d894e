package examples

import (
	"cmp"
	"fmt"
	"path/filepath"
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
		{Name: "tasks", Params: []Param{
			{"tasks", "the task list, such as TODO.md", ""}, test, agent,
			{"jobs", "how many tasks run at once, each in a worktree; 0 works in the checkout", "0"},
		}},
		{Name: "race", Params: []Param{{"agents", "the agents that compete, as in claude,codex", ""}, test}},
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
		p.text = presetText(p.Name)
		first, _, _ := strings.Cut(p.text, "\n")
		p.Summary = strings.TrimPrefix(first, "# ")
	}
	return presets
}

// Render returns the preset's loop file. Values are escaped, so none is read as YAML or as a placeholder.
// A loop with a subloop needs a second file, which Files returns.
func (p Preset) Render(values map[string]string) (string, error) {
	path := p.Name + ".loop.yaml"
	files, err := p.Files(path, values)
	return files[path], err
}

// Files returns the text of each of the preset's files, by its path. The loop file is at path, and that of its children,
// if it has any, is beside it.
func (p Preset) Files(path string, values map[string]string) (map[string]string, error) {
	filled := map[string]string{}
	for _, param := range p.Params {
		filled[param.Name] = cmp.Or(values[param.Name], param.Default)
		if filled[param.Name] == "" {
			return nil, fmt.Errorf("the preset %s needs --%s: %s", p.Name, param.Name, param.Help)
		}
	}
	for name := range values {
		if !slices.ContainsFunc(p.Params, func(param Param) bool { return param.Name == name }) {
			return nil, fmt.Errorf("the preset %s takes no --%s; see loopdesk preset list", p.Name, name)
		}
	}

	text, jobs := p.text, 0
	if given, ok := filled["jobs"]; ok {
		n, err := strconv.Atoi(given)
		if err != nil || n < 0 {
			return nil, fmt.Errorf("--jobs takes a number of tasks, such as 4, not %q", given)
		} else if n > 0 {
			text, jobs = presetText("tasks-jobs"), n
		}
	}
	if given, ok := filled["agents"]; ok {
		agents := strings.Fields(strings.ReplaceAll(given, ",", " "))
		if len(agents) < 2 {
			return nil, fmt.Errorf("--agents takes two or more, such as claude,codex, not %q; one may be named twice", given)
		}
		filled["agents"], filled["agent"], jobs = strings.Join(agents, "\n"), agents[0], len(agents)
	}
	if jobs == 0 {
		return map[string]string{path: fill(text, filled)}, nil
	}

	stem, suffix, _ := strings.Cut(filepath.Base(path), ".")
	filled["child"] = stem + "-child." + cmp.Or(suffix, "loop.yaml")
	text = strings.Replace(text, "<<jobs>>", strconv.Itoa(jobs), 1) // It is a number, so it gets no quotes.
	return map[string]string{path: fill(text, filled), filepath.Join(filepath.Dir(path), filled["child"]): fill(presetText("child"), filled)}, nil
}

func presetText(name string) string {
	text, _ := FS.ReadFile("presets/" + name + ".yaml") // The file is embedded, and a test checks that it exists.
	return string(text)
}

// fill puts the values in place of a text's parameters.
func fill(text string, values map[string]string) string {
	// A <<parameter>> is either the whole value of a key or a whole line of a block.
	blank := regexp.MustCompile(`(?m)^( *)(\w+: )?<<([\w-]+)>>$`)
	return blank.ReplaceAllStringFunc(text, func(line string) string {
		m := blank.FindStringSubmatch(line)
		indent, key, value := m[1], m[2], strings.ReplaceAll(values[m[3]], "{{", "{{'{{'}}")
		if key != "" {
			return indent + key + strconv.Quote(value)
		}
		return indent + strings.ReplaceAll(value, "\n", "\n"+indent)
	})
}
