package tasklist

import (
	"fmt"
	"strings"
	"testing"
)

// brief writes tasks as "stage id title <needs", with # for an id that is a hash.
func brief(tasks []Task) string {
	var all []string
	for _, t := range tasks {
		id := t.ID
		if strings.HasPrefix(id, hash(t.Title)[:6]) {
			id = "#"
		}
		all = append(all, strings.Join(append([]string{fmt.Sprint(t.Stage, " ", id, " ", t.Title)}, t.Needs...), " <"))
	}
	return strings.Join(all, "; ")
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"boxes.md", "# Garden\n\n- [x] Sow\n- [ ] Water\n  daily\n  - [ ] twice\n```\n- [ ] sample\n```\n<!--\n- [ ] later\n-->\n- [2031-05-04] log\n- [x](link)\n", "0 # Water"},
		{"bullets.md", "* [ ] a\n+ [X] b\n1. [ ] c\n  - [ ] under c\n2) [] d\n-\t[ ]\te\n- [-] dropped\n- [ ]\n-[ ] f", "0 # a; 0 # c; 0 # d; 0 # e; 0 # f"},
		{"front.md", "---\ntags:\n  - [ ] no\n---\n> - [ ] quoted\n>   - [ ] nested\n\n<details>\n- [ ] folded\n</details>\n", "0 # quoted; 0 # folded"},
		{"groups.md", "- Beds\n\t- [ ] dig\n\t- [ ] rake\n---\n- [ ] last\n---\n", "0 # dig; 0 # rake; 0 # last"},
		{"indented.md", "To do\n\n    - [ ] a\n    - [ ] b\n", "0 # a; 0 # b"},
		{"TODO", "- [ ] a\n- [x] b\n", "0 # a"},
		{"phases.md", "## One\n- [ ] T001 Dig\n- [ ] T002 [P] [US1] Sow\n- [ ] **T003** [P] Label (depends on T002, T009)\n- [ ] T004 Water\n## Two\n- [ ] T005 [P] Pick\n  Needs: T001 and T006\n- [x] T006 Weed\n\n## Notes\n- T001 is first\n",
			"0 T001 Dig; 1 T002 [US1] Sow; 1 T003 Label (depends on T002, T009) <T002; 2 T004 Water; 3 T005 Pick <T001"},
		{"plan.md", "# Plan\n- [ ] a criterion\n### Task 1: Dig\n- [x] a\n### Task 2: Sow\n- [x] a\n#### More\n- [ ] b\n### Task 3 - Water\n- [ ] c\n## After\n- [ ] no\n", "1 Task 2 Sow; 2 Task 3 Water"},
		{"stories.md", "- [ ] T001 Dig\n## Story 1\n- [ ] Check\n", "0 T001 Dig; 1 # Check"},
		{"heads.md", "## [ ] Dig\nDeep.\n## [x] Sow\n", "0 # Dig"},
		{"items.md", "# Fixes\nSome words.\n\n- one\n  - detail\n- two\n\n## Later\n1. three\n", "0 # one; 0 # two; 1 # three"},
		{"signs.md", "- ~~dig~~\n- ✅ sow\n- rake ✔️\n- hoe (done)\n- DONE: weed\n- mow - **DONE**\n- ~~beans~~ peas\n- Say when it is done\n- Show ✅ here\n", "0 # ~~beans~~ peas; 0 # Say when it is done; 0 # Show ✅ here"},
		{"sections.md", "## ✅ Completed (2)\n- dig\n### May\n- sow\n## Not done\n- rake\n## Done when\n- ripe\n", "2 # rake; 3 # ripe"},
		{"signed.md", "### Task 1: Dig ✅ DONE\n### Task 2: ~~Hoe~~\n### Task 3: Sow\nNeeds: Task 1\n## Done\n### Task 4: Mow\n", "2 Task 3 Sow"},
		{"reopened.md", "## Done\n- [ ] dig ✅\n", "0 # dig ✅"},
		{"lines.md", "dig\nsow\n", "0 1 dig; 0 2 sow"},
		{"empty.md", "# Nothing\n", ""},
		{"TASKS.txt", "# one\n\n- two\n", "0 1 # one; 0 2 - two"},
		{"rows.txt", "{\"a\":1}\n{\"a\":2}\n", `0 1 {"a":1}; 0 2 {"a":2}`},
		{"strings.json", `["a", "b"]`, "0 # a; 0 # b"},
		{"prd.json", `{"goals":["g"],"userStories":[{"id":"S1","title":"Sow","passes":true},{"id":"S2","title":"Pick","dependsOn":["S3","S1"]},{"id":"S3","description":"Water\nwell","passes":false}]}`, "0 S3 Water; 0 S2 Pick <S3"},
		{"tags.json", `{"master":{"tasks":[{"id":1,"title":"a","status":"pending"},{"id":2,"title":"b","status":"in-progress","dependencies":[1,"1.2","2.1"]},{"id":3,"title":"c","status":"cancelled"}]},"other":{"tasks":[]}}`, "0 1 a; 0 2 b <1"},
		{"list.yaml", "base: &b {done: false}\ntasks:\n  - {title: a, completed: yes}\n  - title: b\n    <<: *b\n  - id: c\n    title: c\n    needs: b\n", "0 # b; 0 c c <" + hash("b")[:6]},
	} {
		for form, save := range savings() {
			tasks, err := Read(c.name, save(c.text))
			if got := brief(tasks); got != c.want || err != nil {
				t.Errorf("%s, %s: got %q, %v; want %q", c.name, form, got, err, c.want)
			}
		}
	}
}

func TestWholeText(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "- [ ] T001 Sow\n  in rows\n\n  ```\n  - [ ] x\n  ```\n  - [ ] beans\n    - deep\n\nProse.\n", "T001 Sow\nin rows\n\n```\n- [ ] x\n```\n- [ ] beans\n  - deep"},
		{"a.md", "> - [ ] Sow\n> wrapped\n", "Sow\nwrapped"},
		{"a.md", "### Task 1: Sow\n\nWhy.\n- [ ] a\n\n---\n\n## End\n", "Task 1: Sow\n\nWhy.\n- [ ] a"},
		{"a.json", `[ {"title": "<Sow>", "n": 1.50} ]`, `{"title":"<Sow>","n":1.50}`},
		{"a.yml", "- title: <Sow>\n  n: 2\n  s: '2'\n  l: [True, ~]\n", `{"title":"<Sow>","n":2,"s":"2","l":[true,null]}`},
	} {
		if tasks, err := Read(c.name, []byte(c.text)); err != nil || len(tasks) != 1 || tasks[0].Text != c.want {
			t.Errorf("%q: got %+v, %v; want %q", c.text, tasks, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.png", "\x00\x01", "line 1 holds NUL"},
		{"a.md", "- [ ] a\n- [ ] caf\xe9", "line 2 is not UTF-8"},
		{"a.md", "# Garden\n\nIt grows.\n", "no task boxes and no list"},
		{"a.md", "- [ ] a\n```\n- [ ] b\n", "fence on line 2 is not closed"},
		{"a.md", "- a note\n\n| Task | Done |\n|---|---|\n| Dig | [ ] |\n", "line 5 has a box in a table"},
		{"a.md", "<!--\n- [ ] b\n", "comment on line 1 is not closed"},
		{"a.md", "- [ ] a\n# B\n    - [ ] b\n", "line 3 has a box"},
		{"a.md", strings.Repeat("> ", 100), "nested too deeply"},
		{"a.md", "- [ ] T1 a, needs: T2\n# B\n- [ ] T2 b\n", "line 1: T1 needs T2, which starts after it"},
		{"a.txt", "{\n\"tasks\": [\n1,]}", "line 3 is not valid JSON"},
		{"a.json", `{"name":"x","files":["a"]}`, "no list of tasks"},
		{"a.json", `{"a":{"tasks":[1]},"b":{"tasks":[2]}}`, `"a.tasks" on line 1 and "b.tasks"`},
		{"a.json", "[\n{\"id\":1,\"needs\":[7]}]", `line 2: 1 needs "7", but no task`},
		{"a.json", `[{"id":1,"needs":[2]},{"id":2,"needs":[1]}]`, "1 needs 2 needs 1"},
		{"a.json", `[{"id":1},{"id":1},{"needs":[1]}]`, `both have the id "1"`},
		{"a.json", "\n", "it is empty"},
		{"a.yaml", "- a\n---\n- b\n", "several YAML documents"},
		{"a.yaml", "- [a\n", "not valid YAML"},
		{"a.yaml", "&a [*a, *a]", "too large or too deep"},
		{"a.txt", strings.Repeat("a\n", maxTasks+1), "split it"},
		{"a.txt", strings.Repeat("a", maxBytes+1), "8 MB"},
	} {
		if _, err := Read(c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), c.name) {
			t.Errorf("%.40q: got %v; want %q", c.text, err, c.want)
		}
	}
}
