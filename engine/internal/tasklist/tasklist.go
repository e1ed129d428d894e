// Package tasklist reads the task lists that people keep, and ticks their tasks.
package tasklist

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine/internal/document"
)

// The limits of a list. Each of its open tasks is journaled, and is paid for.
const (
	maxBytes  = 8 << 20
	maxTasks  = 10_000
	maxValues = 300_000
)

// Task is an open task of a list. Its JSON is stored in journals.
type Task struct {
	ID    string   `json:"id,omitempty"`
	Title string   `json:"title,omitempty"`
	Text  string   `json:"text"`
	Needs []string `json:"needs,omitempty"` // the ids of the open tasks that must be done first
	// Stage never falls along a list. A task starts only when all those of earlier stages have ended.
	Stage int `json:"stage,omitempty"`

	// Sum and SharesTitle help to find the task again in a file that has been edited.
	Sum         string `json:"sum,omitempty"` // a hash of its text, without what says that it is done
	SharesTitle bool   `json:"shares_title,omitempty"`
}

// entry is a task as its file has it, open or done.
type entry struct {
	Task
	line  int // from 1
	done  bool
	needs []need
	tick  []edit // the changes that mark it as done, in the order of the file
}

// ReadFile returns the open tasks of a file.
func ReadFile(path string) ([]Task, error) {
	data, err := load(path)
	if err != nil {
		return nil, err
	}
	return Read(path, data)
}

// Read returns the open tasks of a file with that name and content. Each comes after those that it needs.
func Read(name string, data []byte) ([]Task, error) {
	entries, err := parse(name, data)
	if err != nil {
		return nil, err
	}
	tasks, err := openTasks(entries)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return tasks, nil
}

// load reads a file, unless that would take long or never end.
func load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w; name the file that holds the tasks", path, fs.ErrNotExist)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; name the file that holds the tasks", path)
	case info.Size() > maxBytes:
		return nil, tooLarge(path)
	}
	return os.ReadFile(path)
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than the limit of %d MB for a task list; split it", name, maxBytes>>20)
}

func tooManyTasks() error {
	return fmt.Errorf("it has more than the limit of %d tasks; split it", maxTasks)
}

// parse returns all the entries of a list, each with an id of its own.
func parse(name string, data []byte) ([]entry, error) {
	if len(data) > maxBytes {
		return nil, tooLarge(name)
	}
	entries, err := parseText(strings.ToLower(filepath.Ext(name)), document.Normalize(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	identify(entries)
	return entries, nil
}

func parseText(extension, text string) ([]entry, error) {
	if err := checkText(text); err != nil {
		return nil, err
	}
	switch {
	case extension == ".json" && strings.TrimSpace(text) == "":
		return nil, errors.New("it is empty, which is not JSON; write [] for a list with no tasks")
	case extension == ".json" || looksLikeJSON(text):
		return jsonEntries(text)
	case extension == ".yaml" || extension == ".yml":
		return yamlEntries(text)
	case slices.Contains([]string{".md", ".markdown", ".mdx", ".mdown", ".mkd"}, extension) || regexp.MustCompile(`(?m)`+boxLine).MatchString(text):
		return markdownEntries(text)
	}
	return lineEntries(text)
}

func checkText(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.Contains(line, "\x00") {
			return fmt.Errorf("line %d holds NUL bytes, as a binary file or UTF-16 without a byte order mark does; save the list as UTF-8 text", number)
		}
		if !utf8.ValidString(line) {
			return fmt.Errorf("line %d is not UTF-8: %.60q; save the list as UTF-8", number, line)
		}
	}
	return nil
}

// looksLikeJSON reports whether a text is an array, or begins as one object does. An object on each line makes a list of lines.
func looksLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") {
		return json.Valid([]byte(text))
	}
	first, _, several := strings.Cut(text, "\n")
	return regexp.MustCompile(`^\{\s*["}]`).MatchString(text) && (!several || !json.Valid([]byte(first)))
}

// lineEntries reads a plain list, which is never ticked.
func lineEntries(text string) ([]entry, error) {
	items, err := document.Items(text)
	if len(items) > maxTasks {
		return nil, tooManyTasks()
	}
	entries := make([]entry, len(items))
	for i, item := range items {
		entries[i].Task = Task{ID: strconv.Itoa(i + 1), Title: firstLine(item), Text: item}
	}
	return entries, err
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}

// Path returns the path of the list that a loop names, for a run that works in workDir.
func Path(workDir, file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(workDir, file)
}
