package examples_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/examples"
)

// skillCode returns the skill's fenced blocks and code spans, since a word in its prose teaches no name.
func skillCode() string {
	return strings.Join(regexp.MustCompile("(?s)```.*?```|`[^`]+`").FindAllString(examples.Skill(), -1), "\n")
}

func TestTheSkillNamesEveryFieldAndValue(t *testing.T) {
	words := map[string]bool{}
	for _, word := range regexp.MustCompile(`[\w$]+`).FindAllString(skillCode(), -1) {
		words[word] = true
	}
	seen := map[*loop.Field]bool{}
	var walk func(f *loop.Field, path string)
	walk = func(f *loop.Field, path string) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		for _, word := range f.Words { // The node types are among these.
			if !words[word] {
				t.Errorf("the skill does not name %s, a value of %s", word, path)
			}
		}
		for _, inner := range f.Fields {
			if !words[inner.Name] {
				t.Errorf("the skill does not name %s.%s: %s", path, inner.Name, inner.Help)
			}
			walk(inner, path+"."+inner.Name)
		}
		walk(f.Elem, path)
	}
	walk(loop.Fields(false), "yaml")
	walk(loop.Fields(true), "json")
}

func TestTheSkillNamesEveryPlaceholder(t *testing.T) {
	code := skillCode()
	for _, form := range append(loop.Placeholders(false), loop.Placeholders(true)...) {
		if scope := regexp.MustCompile(`^.*_item\.`).FindString(form); scope != "" { // It takes every output.
			form = scope + "stdout"
		}
		// The skill gives the later outputs of a node in short, as in .stderr.
		short := "`" + strings.TrimPrefix(form, "nodes.ID")
		if !strings.Contains(code, "{{"+form) && (!strings.HasPrefix(form, "nodes.ID") || !strings.Contains(code, short)) {
			t.Errorf("the skill does not name {{%s}}", form)
		}
	}
}

func TestTheSkillsLoopsLoadCleanly(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(yaml|json)\n(name:.*?|\\{.*?)```").FindAllStringSubmatch(examples.Skill(), -1)
	if len(blocks) < 2 {
		t.Fatalf("the skill has %d loops", len(blocks))
	}
	for _, block := range blocks {
		path := "skill.loop.yaml" // Beside the example that it names as a subloop.
		if block[1] == "json" {
			path = "default/skill.loop.json" // Beside the hooks that it names.
		}
		_, found := loop.Parse(path, []byte(block[2]), loop.Options{})
		for _, d := range found {
			t.Error(d.Format([]byte(block[2])))
		}
	}
	if fenced := len(regexp.MustCompile("```(yaml|json)").FindAllString(examples.Skill(), -1)); fenced != len(blocks)+1 {
		t.Errorf("the skill has %d blocks, but only %d loops and one test are checked", fenced, len(blocks))
	}
}

func TestTheSkillsTestPasses(t *testing.T) {
	block := func(start string) string {
		return regexp.MustCompile("(?s)```yaml\n(" + start + ".*?)```").FindStringSubmatch(examples.Skill())[1]
	}
	path := filepath.Join(t.TempDir(), "feature.loop.yaml")
	report := rehearse.RunUnsaved(rehearse.TestPath(path), map[string]string{path: block("name: feature"), rehearse.TestPath(path): block("loop: feature")})
	if report.Faults != nil || len(report.Cases) == 0 || report.Failed() > 0 {
		t.Errorf("faults: %v; cases: %v", report.Faults, report.Cases)
	}
}
