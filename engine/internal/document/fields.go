package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/loopdesk/loopdesk/engine/internal/yamlsize"
)

// field is a top-level key of a document. The same key may appear twice.
type field struct {
	key, value string
	nested     bool // the value is a list or a map, which is not kept
}

func jsonFields(text string) ([]field, error) {
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), &struct{}{}); errors.As(err, &syntax) {
		line := 1 + strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, errors.New("the top level is not an object")
	}
	var fields []field
	for decoder.More() {
		key, err := decoder.Token()
		var raw json.RawMessage
		if err := errors.Join(err, decoder.Decode(&raw)); err != nil {
			return nil, err
		}
		f := field{key: fmt.Sprint(key), nested: raw[0] == '{' || raw[0] == '['}
		if !f.nested && json.Unmarshal(raw, &f.value) != nil {
			f.value = string(raw) // a number or a boolean
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func yamlFields(text string) ([]field, error) {
	if err := yamlsize.Check(text); err != nil {
		return nil, err
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil || len(root.Content) == 0 {
		return nil, err
	}
	top := root.Content[0]
	if top.Kind != yaml.MappingNode {
		return nil, errors.New("the top level is not a map of keys")
	}
	var fields []field
	for i := 0; i+1 < len(top.Content); i += 2 {
		value := top.Content[i+1]
		if value.Alias != nil {
			value = value.Alias
		}
		f := field{key: top.Content[i].Value, nested: value.Kind != yaml.ScalarNode}
		if value.Tag != "!!null" {
			f.value = value.Value
		}
		fields = append(fields, f)
	}
	return fields, nil
}

// frontmatterFields reads frontmatter. Agents often write lines such as "title: Fix: this",
// so if the whole is not valid YAML, each entry is read separately.
func frontmatterFields(frontmatter string) []field {
	fields, err := yamlFields(frontmatter)
	if err == nil {
		return fields
	}
	for _, e := range splitEntries(frontmatter) {
		if e.key == "" {
			continue
		}
		if parsed, err := yamlFields(e.text); err == nil {
			fields = append(fields, parsed...)
			continue
		}
		_, value, _ := strings.Cut(e.text, ":")
		fields = append(fields, field{key: e.key, value: strings.Trim(strings.TrimSpace(value), `"'`)})
	}
	return fields
}

// entry is a top-level line of frontmatter with the lines that continue it.
type entry struct {
	key  string // empty for a comment or a stray line
	text string
}

func splitEntries(frontmatter string) []entry {
	var all []entry
	start, at, baseIndent := 0, 0, -1
	flush := func() {
		if text := frontmatter[start:at]; text != "" {
			all = append(all, entry{keyOf(text), text})
		}
		start = at
	}
	for line := range strings.Lines(frontmatter) {
		content := strings.TrimLeft(line, " \t")
		if strings.TrimSpace(content) != "" && !strings.HasPrefix(content, "- ") {
			indent := len(line) - len(content)
			if baseIndent < 0 && content[0] != '#' {
				baseIndent = indent
			}
			if baseIndent < 0 || indent <= baseIndent {
				flush()
			}
		}
		at += len(line)
	}
	flush()
	return all
}

func keyOf(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	key, _, ok := strings.Cut(line, ":")
	key = strings.Trim(key, " \t\"'")
	if !ok || strings.HasPrefix(key, "#") {
		return ""
	}
	return key
}
