package loop

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"
)

// bySchema judges a text as another editor would.
func bySchema(t *testing.T, name string, text []byte) error {
	t.Helper()
	printed, err := Schema(strings.HasSuffix(name, ".json"))
	if err != nil {
		t.Fatal(err)
	}
	var s jsonschema.Schema
	if err := json.Unmarshal(printed, &s); err != nil {
		t.Fatal(err)
	}
	resolved, err := s.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	// Other editors need quotes around a placeholder in braces.
	var value any
	if err := yaml.Unmarshal(regexp.MustCompile(`(: )([\w-]+\{\{\w+\}\}[\w-]*)(,| \})`).ReplaceAll(text, []byte(`$1"$2"$3`)), &value); err != nil {
		t.Fatal(name, err)
	}
	return resolved.Validate(value)
}

func TestTheSchemaAcceptsEveryExample(t *testing.T) {
	seen := 0
	err := filepath.WalkDir("../../examples", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(path, ".loop.") {
			return err
		}
		text, err := os.ReadFile(path)
		if refusal := bySchema(t, path, text); refusal != nil {
			t.Errorf("%s: %v", path, refusal)
		}
		seen++
		return err
	})
	if err != nil || seen < 7 {
		t.Fatalf("%d examples, %v", seen, err)
	}
}

func TestTheSchemaRejectsWrongFiles(t *testing.T) {
	const head = "name: n\nentry: a\nx-note: 1\nnodes:\n  a: "
	if err := bySchema(t, "a.yaml", []byte(head+"{ type: command, cmd: ls }")); err != nil {
		t.Fatal(err)
	}
	for _, node := range []string{
		"{ type: comand }", "{ type: command }", "{ cmd: ls }", "{ type: stop, cmd: ls }", "{ type: stop, colour: red }",
		"{ type: command, cmd: ls, max_visits: 0 }", "{ type: command, cmd: ls, timeout: soon }", "{ type: gate, on: { approve: a } }",
	} {
		if bySchema(t, "a.yaml", []byte(head+node)) == nil {
			t.Errorf("accepted %s", node)
		}
	}
	if bySchema(t, "a.json", []byte(`{"name": "n", "machine": {}, "steps": {"a": {"agent": "x", "writes": "w", "outcomes": "ok"}}}`)) == nil {
		t.Error("accepted outcomes that are no list")
	}
}
