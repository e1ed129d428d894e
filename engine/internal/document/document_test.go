package document

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"
)

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// asSaved gives text in the forms that editors and shells save it in.
func asSaved(t *testing.T, text string) []string {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return []string{text, "\uFEFF" + text, wide, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "  \n")}
}

func TestStatus(t *testing.T) {
	for _, c := range []struct{ name, text string }{
		{"a.md", "---\nstatus: ok\ntitle: T\n---\n## Risks\n"},
		{"a.md", "\n---\ntitle: Fix: this\nnote: |\n  status: no\nstatus: 'ok' # done\n---\nrisks\n=====\n"},
		{"a.md", "---\nStatus:ok\ntitle:\n- a\n---\n```\n```\n# **Risks:** #"},
		{"a.json", "{\"in\": {\"status\": \"no\"},\n\"status\": \"ok\", \"title\": 1, \"risks\": []}"},
		{"a.YML", "---\nin:\n  status: no\nstatus: \"ok\"\ntitle: T\nrisks: []\n"},
	} {
		for _, text := range asSaved(t, c.text) {
			status, problems := Status(save(t, t.TempDir(), c.name, text), []string{"title"}, []string{"Risks"})
			if status != "ok" || problems != nil {
				t.Errorf("%q: %q, %q", text, status, problems)
			}
		}
	}
}

func TestStatusProblems(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "", "a.md § frontmatter: missing or not closed"},
		{"a.md", "---\nstatus: ok\n", "missing or not closed"},
		{"a.md", "---\nin:\n  status: ok\n---\nstatus: ok", `"status" is missing`},
		{"a.md", "---\nstatus: ok\nstatus: no\n---", "given twice"},
		{"a.md", "---\nstatus: [ok]\n---", "not a single value"},
		{"a.md", "---\nstatus: ok\ntitle:\n---\n# Risks", `"title" is missing or empty`},
		{"a.md", "---\nstatus: ok\ntitle: T\n---\n```sh\n# Risks\n```\nRisks", `a.md § headings: "Risks" is missing`},
		{"a.json", "{\n\"status\": \"ok\",\n}", "a.json § top level: line 3"},
		{"a.json", "", "unexpected end"},
		{"a.json", `["ok"]`, "not an object"},
		{"a.json", `{"status": "ok", "status": "no"}`, "given twice"},
		{"a.yaml", "status: ok\na: b: c", "line 2"},
	} {
		status, problems := Status(save(t, t.TempDir(), c.name, c.text), []string{"title"}, []string{"## Risks"})
		if status != "" || len(problems) == 0 || !strings.Contains(problems[0], c.want) {
			t.Errorf("%q: %q, %q", c.text, status, problems)
		}
	}
}

func TestStatusRefusesFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.Truncate(save(t, dir, "big", ""), maxSize+1); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"big": "64 MiB", "pipe": "not a regular", ".": "not a regular", "gone": "not found"} {
		if _, problems := Status(filepath.Join(dir, name), nil, nil); len(problems) != 1 || !strings.Contains(problems[0], want) {
			t.Errorf("%s: %q", name, problems)
		}
	}
}

func TestQuestionFiles(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"Q-10.md", "Q-2.md", "Q-003.md", "Q-.md", "Q-1x1.md", "Q-1.md~"} {
		save(t, dir, name, "")
	}
	got, err := QuestionFiles(dir, "Q-{n}.md")
	if want := []QuestionFile{{"Q-2", "Q-2.md"}, {"Q-003", "Q-003.md"}, {"Q-10", "Q-10.md"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestParseQuestion(t *testing.T) {
	want := Question{
		Text:    "Which?\nE. coli is no option.\n```\nA. code\n```\n\nI prefer A.",
		Options: []Option{{"A", "One"}, {"B", "Two and more"}, {"C", "Three: best"}, {"D", "Four"}},
	}
	for _, text := range asSaved(t, "---\nstatus: open\n---\nWhich?\nE. coli is no option.\n```\nA. code\n```\n\n"+
		"A. One\n- **B.** Two\n  and more\n**C. Three**: best\n* **D**) Four\n\nI prefer A.\n") {
		if got := ParseQuestion([]byte(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestWithAnswer(t *testing.T) {
	for before, want := range map[string]string{
		"Why?":           "---\nstatus: answered\nchosen: A\nanswer: Go on\n---\nWhy?",
		"\uFEFFWhy?\r\n": "\uFEFF---\r\nstatus: answered\r\nchosen: A\r\nanswer: Go on\r\n---\r\nWhy?\r\n",
		"---\n# c\nstatus: open\n\ntitle: a: b\nanswer: |\n  old\n---\ncaf\xe9": "---\n# c\nstatus: answered\n\ntitle: a: b\nanswer: Go on\nchosen: A\n---\ncaf\xe9",
		"---\n  id: 1\n  status: open\n---\n":                                   "---\n  id: 1\n  status: answered\n  chosen: A\n  answer: Go on\n---\n",
	} {
		if got := string(WithAnswer([]byte(before), "A", "Go on")); got != want {
			t.Errorf("%q became %q", before, got)
		}
	}
}

func TestAnyAnswerStaysText(t *testing.T) {
	pieces := []string{"\n", "\r", "---", "status: x", `"`, "'", `\`, " #", " ", "\t", "no", "1", "null", "語", "\x00", "\x1b", "\u2028", "\u0085", "*", "[", "|"}
	random := rand.New(rand.NewPCG(1, 2))
	data := []byte("Why?\n")
	for range 2000 {
		answer := ""
		for range random.IntN(6) {
			answer += pieces[random.IntN(len(pieces))]
		}
		data = WithAnswer(data, "N", answer)
		doc := splitMarkdown(string(data))
		var got struct{ Status, Chosen, Answer string }
		err := yaml.Unmarshal([]byte(doc.frontmatter), &got)
		if err != nil || got.Status != "answered" || got.Chosen != "N" || got.Answer != answer || doc.body != "Why?\n" {
			t.Fatalf("%q gave %q: %v", answer, data, err)
		}
	}
}

func TestGroup(t *testing.T) {
	got := Group([]string{"stray: x", "a.md § One: x: y", "a.md § Two: y", "a.md § One: z"})
	want := []string{"a.md § One:", "  - x: y", "  - z", "a.md § Two:", "  - y", "other:", "  - stray: x"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
