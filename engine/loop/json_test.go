package loop

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

const goodJSON = "testdata/good.loop.json"

func TestJSONCompilesToTheSameModel(t *testing.T) {
	l, found := Load(goodJSON)
	if found != nil {
		t.Fatal(found)
	}
	got := []string{l.Entry}
	for _, n := range l.Nodes {
		got = append(got, fmt.Sprint(n.ID, ":", n.Kind, ":", n.MaxVisits))
		for _, e := range n.Edges {
			got = append(got, e.Label+map[bool]string{false: ">", true: "?"}[e.Ask]+e.To)
		}
	}
	want := "plan plan:prompt:2 unsure?plan ok>review blocked> on_cap> build:prompt:2 ok>done blocked>plan on_cap> human>plan " +
		"review:gate:0 approve>build reject>plan done:stop:0"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if !l.Agents["planner"].External || !l.Artifact("diff").Unguarded || l.Artifact("plan").Unguarded {
		t.Errorf("got the planner %+v and the diff %+v", l.Agents["planner"], l.Artifact("diff"))
	}
	hooks := filepath.Join(filepath.Dir(l.Path), "hooks")
	modules := []string{filepath.Join(hooks, "main.mts"), filepath.Join(hooks, "shared.mts")}
	if !reflect.DeepEqual(l.Modules, modules) || l.Sources[modules[1]] == nil {
		t.Errorf("got the modules %v", l.Modules)
	}
	for export, check := range map[string]*Check{"guard": l.Artifact("plan").Guard, "later": l.Questions.OnAnswer, "enter": l.Node("build").OnEnter} {
		if check.Module != modules[0] || check.Export != export {
			t.Errorf("got %+v for %s", check, export)
		}
	}
}

func TestModulesLoadThroughALinkWithAnOddName(t *testing.T) {
	data, _ := filepath.Abs("testdata")
	dir := filepath.Join(t.TempDir(), "a *ü#")
	if err := os.Symlink(data, dir); err != nil {
		t.Fatal(err)
	}
	l, found := Load(filepath.Join(dir, "good.loop.json"))
	if found != nil || len(l.Modules) != 2 || l.Modules[1] != filepath.Join(dir, "hooks", "shared.mts") {
		t.Fatalf("got %v and %v", l, found)
	}
	_, found = Parse(filepath.Join(dir, "a.loop.yaml"), []byte(`{ name: a, entry: a, nodes: { a: { type: stop, on_enter: "./hooks/broken.mts#a" } } }`), Options{})
	if len(found) != 1 || found[0].Notes[0].Span.File != filepath.Join(dir, "hooks", "broken.mts") {
		t.Errorf("got %v", found)
	}
}

func TestAStoredLoopReadsNoModule(t *testing.T) {
	text, _ := os.ReadFile(goodJSON)
	l, found := Parse(goodJSON, text, Options{Stored: true, ReadFile: func(path string) ([]byte, error) {
		t.Errorf("read %s", path)
		return nil, os.ErrNotExist
	}})
	if found != nil || l.Preflight.Export != "enter" {
		t.Errorf("got %v", found)
	}
}

func TestJSONSyntaxErrorsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\n \"é\": 1,\n}":          "2:8 JSON allows no comma",
		"{\n // no\n}":              "2:2 JSON has no comments",
		`{"é": 1 "b": 2}`:           "1:9 this is not valid JSON",
		`{"a": “b”}`:                "1:7 this is not valid JSON: invalid character '“'",
		"{\"a\": [\n\n":             "1:8 the file ends too early",
		"{} x":                      "1:4 this is not valid JSON",
		" \n":                       "1:1 the file is empty",
		"[]":                        "1:1 the loop must be an object, not a list",
		strings.Repeat("[", 20_000): "1:10001 this is not valid JSON",
	} {
		_, found := Parse("a.json", []byte(text), Options{})
		if len(found) != 1 || !strings.HasPrefix(fmt.Sprintf("%d:%d %s", found[0].Span.Start.Line, found[0].Span.Start.Col, found[0].Message), want) {
			t.Errorf("%.20q gives %v, want %s", text, found, want)
		}
	}
}

func TestAnyJSONValueInAnyPlaceGivesALoopOrAnError(t *testing.T) {
	text, _ := os.ReadFile(goodJSON)
	for _, p := range values(t, text) {
		for _, other := range []string{"null", "1", "true", `""`, `"park"`, "[]", "[{}]", "{}", `{"ask": []}`} {
			changed := string(text[:p.Start]) + other + string(text[p.End:])
			if l, found := Parse(goodJSON, []byte(changed), Options{Stored: true}); l == nil && found == nil {
				t.Errorf("nothing for %s", changed)
			} else if l != nil && l.Node(l.Entry) == nil {
				t.Errorf("no entry for %s", changed)
			}
		}
	}
}

// values returns the place of every value in an ASCII text.
func values(t *testing.T, text []byte) []tree.Range {
	root, problems := tree.JSON(tree.NewSource(text))
	if problems != nil {
		t.Fatal(problems)
	}
	var places []tree.Range
	for queue := []*tree.Value{root}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		places, queue = append(places, v.Range), append(queue, v.Items...)
		for _, p := range v.Pairs {
			queue = append(queue, p.Value)
		}
	}
	return places
}
