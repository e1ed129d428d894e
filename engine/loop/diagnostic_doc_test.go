package loop

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryCodeHasAnExampleInTheManualThatGivesIt(t *testing.T) {
	page, _ := os.ReadFile("../../docs/diagnostics.md")
	base := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(string(page))[1]
	modules := map[string]string{"/hooks.mts": "export const other = 1", "/broken.mts": "export const ="}
	read := func(path string) ([]byte, error) {
		if text, ok := modules[path]; ok {
			return []byte(text), nil
		}
		return nil, os.ErrNotExist
	}
	if _, found := Parse("/a.loop.yaml", []byte(base), Options{}); found != nil {
		t.Fatalf("the page's own loop gives %v", found)
	}
	var documented []string
	large := strings.Repeat("x", 9<<20)
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+)`( ⚠)? \\|.*\\| `(.*)` \\|$").FindAllStringSubmatch(string(page), -1) {
		code, warns, text := row[1], row[2] != "", base
		if strings.HasPrefix(row[3], "a:") {
			text, _, _ = strings.Cut(base, "a: {")
		}
		text += strings.NewReplacer("⏎", "\n", "(9 MiB of text)", large, `\xe9`, "\xe9").Replace(row[3]) + "\n"
		_, found := Parse("/a.loop.yaml", []byte(text), Options{ReadFile: read})
		if !slices.ContainsFunc(found, func(d Diagnostic) bool { return d.Code == code && (!warns || d.Severity == Warning) }) {
			t.Errorf("the example of %s gives %v", code, found)
		}
		documented = append(documented, code)
	}
	source, _ := os.ReadFile("diagnostic_codes.go")
	for _, code := range regexp.MustCompile(`= "(.*)"`).FindAllStringSubmatch(string(source), -1) {
		if !slices.Contains(documented, code[1]) {
			t.Errorf("docs/diagnostics.md has no row for %s", code[1])
		}
	}
}
