package tasklist

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// savings are the ways in which editors save a text.
func savings() map[string]func(string) []byte {
	utf16 := func(order unicode.Endianness) func(string) []byte {
		return func(text string) []byte {
			data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", "\r\n")))
			return data
		}
	}
	return map[string]func(string) []byte{
		"LF":       func(text string) []byte { return []byte(text) },
		"CR":       func(text string) []byte { return []byte(strings.ReplaceAll(text, "\n", "\r")) },
		"BOM CRLF": func(text string) []byte { return []byte(byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n")) },
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
	}
}

func mustRead(t *testing.T, name string, data []byte) []Task {
	t.Helper()
	tasks, err := Read(name, data)
	if err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return tasks
}

func TestTickChangesNoOtherByte(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "é🌱\n\n- [ ] a [ ]\n  - [ ] b\n  ```\n  - [ ] c\n  ```\n- [ ] d", "é🌱\n\n- [x] a [ ]\n  - [x] b\n  ```\n  - [ ] c\n  ```\n- [ ] d"},
		{"a.md", "- [x] a\n\uFEFF- [] b\n", "- [x] a\n\uFEFF- [x] b\n"},
		{"a.md", "## Task 1\n- [ ] a\n- [X] b\n- [ ] c\n## Task 2\n- [ ] a\n", "## Task 1\n- [x] a\n- [X] b\n- [x] c\n## Task 2\n- [ ] a\n"},
		{"a.md", "- a\n", "- a\n"},
		{"a.txt", "a\n", "a\n"},
		{"a.json", ` [{"passes" : false, "status":"todo"}]`, ` [{"passes" : true, "status":"done"}]`},
		{"a.json", `[{"status":"Completed"},{"title":"b"}]`, `[{"status":"Completed"},{"title":"b","status":"Completed"}]`},
		{"a.json", "{\"userStories\": [{\n\t\"id\": 1,\n\t\"l\": [1]\n}]}", "{\"userStories\": [{\n\t\"id\": 1,\n\t\"l\": [1],\n\t\"passes\": true\n}]}"},
		{"a.yaml", "- {title: é, status: 'to do'} # why\n", "- {title: é, status: 'done'} # why\n"},
		{"a.yaml", "- title: a\n  done:\n- title: b\n", "- title: a\n  done: true\n- title: b\n"},
		{"a.yaml", "tasks:\n  - title: |\n      a\n    n: 1\n", "tasks:\n  - title: |\n      a\n    done: true\n    n: 1\n"},
		{"a.yaml", "- {title: a}", "- {done: true, title: a}"},
	} {
		for form, save := range savings() {
			got, err := Tick(c.name, save(c.text), mustRead(t, c.name, save(c.text))[0])
			if err != nil || !bytes.Equal(got, save(c.want)) {
				t.Errorf("%s: got %q, %v; want %q", form, got, err, c.want)
			}
		}
	}
}

func TestTickFindsTheTaskAgain(t *testing.T) {
	for _, c := range []struct{ was, now, want string }{
		{"- [ ] a", "# New\n- [ ] z\n* [ ] a\n  note", "# New\n- [ ] z\n* [x] a\n  note"},
		{"- [ ] a\n- [ ] a", "- [ ] a\n- [ ] a", "- [ ] a\n- [x] a"},
		{"- [ ] a\n  1\n- [ ] a\n  2", "- [ ] a\n  2\n- [ ] a\n  1", "- [x] a\n  2\n- [ ] a\n  1"},
		{"- [ ] T1 Sow", "- [ ] T1 Dig\n- [ ] T2 Sow", "- [ ] T1 Dig\n- [x] T2 Sow"},
		{"- [ ] T1 Sow the beans", "- [ ] T1 Sow the peas", "- [x] T1 Sow the peas"},
		{"- [ ] T1 Sow", "- [ ] T1 Dig", "- [ ] T1 Dig"},
		{"- [ ] T1 Test\n- [ ] T2 Test", "- [ ] T1 Test", "- [ ] T1 Test"},
	} {
		tasks := mustRead(t, "a.md", []byte(c.was))
		if got, err := Tick("a.md", []byte(c.now), tasks[len(tasks)-1]); err != nil || string(got) != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.was, got, err, c.want)
		}
	}
}

func TestTickFileFollowsALinkAndKeepsTheMode(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "real"), filepath.Join(t.TempDir(), "TODO.md")
	if err := errors.Join(os.WriteFile(target, []byte("- [ ] a\n"), 0o600), os.Chmod(target, 0o775), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	task := mustRead(t, link, []byte("- [ ] a\n"))[0]
	for _, want := range []bool{true, false} {
		if changed, err := TickFile(link, task); changed != want || err != nil {
			t.Fatalf("got %v, %v; want %v", changed, err, want)
		}
	}
	data, _ := os.ReadFile(target)
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o775 || string(data) != "- [x] a\n" {
		t.Errorf("got %q, %v, %v", data, info, err)
	}
}

func TestATickTakesAwayExactlyItsTask(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	forms := []struct {
		name, open, between, close string
		entries                    []string
	}{
		{"a.md", "- [x] first\n", "\n", "", []string{"- [ ] %s", "* [X] %s", "1. [ ] %s\n\t- [ ] under", "\n## %s", "\n> - [ ] %s\n", "- [ ] T1 [P] %s\n  more", "```\n- [ ] %s\n```"}},
		{"b.md", "", "\n", "\n", []string{"### Task 1: %s\n- [ ] a\n- [x] b", "### Task 2: %s\n- [x] a", "### Task 3: %s\n\n1. [ ] a\n   - [ ] b"}},
		{"a.json", `{"tasks":[`, ",\n", "]}", []string{`{"title":"%s"}`, `{"id":1,"title":"%s","passes":false}`, `{"status":"open","title":"%s"}`, `{"title":"%s","done":true}`}},
		{"a.yaml", "", "\n", "", []string{"- title: %s", "- {title: %s, done: false}", "- status: \"open\"\n  title: %s", "- title: %s\n  status: closed"}},
	}
	for range 80 {
		form := forms[random.IntN(len(forms))]
		var entries []string
		for range 1 + random.IntN(6) {
			entries = append(entries, fmt.Sprintf(form.entries[random.IntN(len(form.entries))], []string{"sow", "sow", "café 🌱"}[random.IntN(3)]))
		}
		save := savings()[slices.Sorted(maps.Keys(savings()))[random.IntN(len(savings()))]]
		data := save(form.open + strings.Join(entries, form.between) + form.close)
		for open := mustRead(t, form.name, data); len(open) > 0; {
			i := random.IntN(len(open))
			ticked, err := Tick(form.name, data, open[i])
			again, againErr := Tick(form.name, ticked, open[i])
			open = slices.Delete(open, i, i+1)
			if err != nil || againErr != nil || !bytes.Equal(again, ticked) || fmt.Sprint(mustRead(t, form.name, ticked)) != fmt.Sprint(open) {
				t.Fatalf("ticking task %d of %q gave %q, then %q: %v, %v", i, data, ticked, again, err, againErr)
			}
			data = ticked
		}
	}
}
