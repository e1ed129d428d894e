package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const readme = "../../README.md"

// A fenced block's groups are its language and its text.
var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// manual returns the text of each page by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, readme) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func TestLoopsInTheManualAreClean(t *testing.T) {
	whole := regexp.MustCompile(`(?m)^nodes:|"machine":`)
	hooks := loop.Options{ReadFile: func(path string) ([]byte, error) {
		return os.ReadFile("../../examples/default/" + filepath.Base(path))
	}}
	loops := 0
	for path, text := range manual(t) {
		for _, block := range fenced.FindAllStringSubmatch(text, -1) {
			if !whole.MatchString(block[2]) {
				continue
			}
			loops++
			if l, found := loop.Parse("page.loop."+block[1], []byte(block[2]), hooks); l == nil || len(found) > 0 {
				t.Errorf("%s:\n%s", path, protocol.Describe(found))
			}
		}
	}
	if loops < 10 {
		t.Errorf("found only %d loops", loops)
	}
}

func TestCommandLinesInTheManualParse(t *testing.T) {
	var called []string
	for _, text := range manual(t) {
		for _, block := range fenced.FindAllStringSubmatch(text, -1) {
			if block[1] == "sh" {
				called = append(called, commandsIn(t, block[2])...)
			}
		}
	}
	if !slices.Contains(called, "loopdesk run") {
		t.Errorf("found only %q", called)
	}
}

// anchors are those that GitHub gives a page's headings.
func anchors(text string) (all []string) {
	dropped := regexp.MustCompile(`[^\pL\pN_ -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		all = append(all, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return all
}

func TestLinksInTheManualResolve(t *testing.T) {
	pages := manual(t)
	relative := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for path, text := range pages {
		if path != readme && !strings.Contains(pages[readme], "(docs/"+filepath.Base(path)+")") {
			t.Errorf("the README does not list %s", path)
		}
		for _, link := range relative.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !slices.Contains(anchors(pages[target]), link[2]) {
				t.Errorf("%s: %s has no heading #%s", path, target, link[2])
			}
		}
	}
}
