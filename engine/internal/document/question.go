package document

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// QuestionFile is a question in a run folder.
type QuestionFile struct {
	ID   string // File without its extension
	File string // the name within the folder
}

// QuestionFiles lists the files in dir that match a pattern such as "Q-{n}.md", in numeric order.
func QuestionFiles(dir, pattern string) ([]QuestionFile, error) {
	prefix, suffix, ok := strings.Cut(pattern, "{n}")
	if !ok {
		return nil, fmt.Errorf("the questions pattern %q has no {n}; write it like Q-{n}.md", pattern)
	}
	listing, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot look for questions: %w", err)
	}
	var files []QuestionFile
	numbers := map[string]string{}
	for _, item := range listing {
		name := item.Name()
		rest, begins := strings.CutPrefix(name, prefix)
		digits, ends := strings.CutSuffix(rest, suffix)
		if !begins || !ends || digits == "" || strings.Trim(digits, "0123456789") != "" {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			numbers[name] = strings.TrimLeft(digits, "0")
			files = append(files, QuestionFile{ID: strings.TrimSuffix(name, filepath.Ext(suffix)), File: name})
		}
	}
	slices.SortStableFunc(files, func(a, b QuestionFile) int {
		m, n := numbers[a.File], numbers[b.File]
		return cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n))
	})
	return files, nil
}

// Question is what an agent asks.
type Question struct {
	Text    string // without frontmatter and options
	Options []Option
}

// Option is an answer that the agent offers.
type Option struct {
	Key, Text string
}

// ParseQuestion takes options from lines that begin "A.", "B." and so on in order, also as
// list items, in bold or with ")". Indented lines right below an option continue it.
func ParseQuestion(data []byte) Question {
	whole := Normalize(data)
	if undecoded(whole) {
		return Question{Text: "This question cannot be shown: its file " + holdsNUL + "."}
	}
	optionLine := regexp.MustCompile(`^\s*(?:[-*+]\s+)?(\*\*|__)?([A-Z])(\*\*|__)?[.)](\*\*|__)?[\s\pZ]+(\S.*)$`)
	var (
		q        Question
		text     []string
		code     fenceTracker
		inOption bool
	)
	for line := range strings.Lines(splitMarkdown(whole).body) {
		line = strings.TrimRight(line, " \t\r\n")
		isCode := code.isCodeLine(line)
		m := optionLine.FindStringSubmatch(line)
		switch {
		case !isCode && m != nil && int(m[2][0]-'A') == len(q.Options):
			if m[3]+m[4] == "" {
				// The bold that opened before the letter closes within the text.
				m[5] = strings.Replace(m[5], m[1], "", 1)
			}
			q.Options, inOption = append(q.Options, Option{Key: m[2], Text: m[5]}), true
		case !isCode && inOption && line != strings.TrimSpace(line):
			q.Options[len(q.Options)-1].Text += " " + strings.TrimSpace(line)
		case !isCode && line == "" && len(text) > 0 && text[len(text)-1] == "":
			inOption = false
		default:
			text, inOption = append(text, line), false
		}
	}
	q.Text = strings.Trim(strings.Join(text, "\n"), "\n")
	return q
}
