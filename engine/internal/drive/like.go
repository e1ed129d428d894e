package drive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// like says in words what "always" would allow after a request, and returns the rule that all such requests share.
// Both are empty if the like of it cannot be told safely. dir is the agent's working directory.
func like(r live.Request, dir, runDir string) (words, rule string) {
	var detail []string
	switch r.Action {
	case live.Execute:
		words = likeCommand(r.Text)
	case live.EditFiles:
		if len(r.Paths) > 0 && !slices.ContainsFunc(r.Paths, func(path string) bool { return !isProjectFile(path, dir, runDir) }) {
			words = "edits to files in the working directory, except hidden ones"
		}
	case live.ReadFiles, live.Other:
		if r.Tool != "" && r.Text != "" && r.Text != r.Tool {
			words, detail = "this same use of "+r.Tool, append([]string{r.Text, r.Diff}, r.Paths...)
		}
	case live.Question:
	}
	if words == "" {
		return "", ""
	}
	return words, store.Sum(fmt.Appendf(nil, "%q %q %q %q", r.Action, dir, words, detail))
}

// plainWord matches a word in which a shell expands nothing.
var plainWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w./=:,-]+$`)
})

// likeCommand describes the commands that are like one. That is the very same command, except that the
// common tools that test and inspect a project may be given other paths in it.
func likeCommand(command string) string {
	command = strings.TrimSpace(command)
	if !isSimpleCommand(command) {
		return ""
	}
	words := strings.Split(command, " ")
	fixed := len(pathTool(words))
	if fixed == 0 || slices.ContainsFunc(words, func(w string) bool { return !plainWord().MatchString(w) }) {
		return "the command `" + command + "`"
	}
	for i, word := range words {
		if strings.HasPrefix(word, "-") { // The word after a flag may be its value.
			fixed = min(i+2, len(words))
		}
	}
	if slices.ContainsFunc(words[fixed:], func(w string) bool { return !filepath.IsLocal(w) }) {
		return "the command `" + command + "`"
	}
	return "`" + strings.Join(words[:fixed], " ") + "` on any paths in the working directory"
}

// pathTool returns the first words of a command if they name a tool whose other arguments only choose what it looks at.
func pathTool(words []string) []string {
	for _, tool := range []string{"go test", "go vet", "go build", "cargo test", "pytest", "git status", "git diff", "git log", "ls"} {
		if name := strings.Fields(tool); len(words) >= len(name) && slices.Equal(words[:len(name)], name) {
			return name
		}
	}
	return nil
}

// isSimpleCommand reports whether a script runs one program, with no redirection, assignment, variable or substitution.
func isSimpleCommand(script string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil || len(file.Stmts) != 1 || file.Stmts[0].Background {
		return false
	}
	for node := range syntax.Preorder(file) {
		switch node.(type) {
		case *syntax.File, *syntax.Stmt, *syntax.CallExpr, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			return false
		}
	}
	return true
}

// isProjectFile reports whether a path leads to a place in dir that is neither hidden nor in the run's folder, with links followed.
// Hidden files hold the hooks and settings that would let an edit run a command.
func isProjectFile(path, dir, runDir string) bool {
	if strings.HasPrefix(path, "~") || slices.Contains(strings.Split(path, "/"), "..") {
		return false
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	rel, inDir := within(dir, path)
	_, inRun := within(runDir, path)
	return inDir && !inRun && !strings.Contains("/"+rel, "/.")
}

// within returns where a path really is from dir, and whether that is inside it.
func within(dir, path string) (rel string, inside bool) {
	dir, dirErr := realPath(dir)
	path, pathErr := realPath(path)
	rel, err := filepath.Rel(dir, path)
	return rel, errors.Join(dirErr, pathErr, err) == nil && filepath.IsLocal(rel)
}

// realPath follows the links in a path whose last parts need not exist. A link that leads nowhere is an error.
func realPath(path string) (string, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return filepath.EvalSymlinks(path)
	}
	parent, err := realPath(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}
