package viewer

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// input is the start of a visit's prompt or command, as a person reads it.
type input struct {
	Text string `json:"text"`
	Cut  bool   `json:"cut,omitempty"`
	Done bool   `json:"done"` // it will not change again
}

func readInput(_ *http.Request, r run, v *engine.Visit) (input, error) {
	in := input{Done: r.isOver(v)}
	file, size, err := r.open(r.PromptPath(v))
	if errors.Is(err, fs.ErrNotExist) {
		return in, nil
	} else if err != nil {
		return in, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, window))
	in.Text, in.Cut = string(wholeRunes(data)), size > window
	if v.Kind != loop.Prompt {
		in.Text = inlineValues(in.Text)
	}
	return in, err
}

// assignment matches the code by which the engine hands one placeholder's value to a script.
var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^unset (_loopdesk_\d+); _loopdesk_\d+='((?:[^']|'\\'')*)'; `)
})

// inlineValues rewrites a script for reading: each value stands in the place of its placeholder, not in a variable.
func inlineValues(script string) string {
	var replacements []string
	for {
		match := assignment().FindStringSubmatch(script)
		if match == nil {
			return strings.NewReplacer(replacements...).Replace(script)
		}
		script = script[len(match[0]):]
		reference, escaped := "${"+match[1]+"}", match[2]
		replacements = append(replacements,
			`'"`+reference+`"'`, escaped, // The placeholder was in single quotes.
			`"`+reference+`"`, "'"+escaped+"'", // It was a word of its own.
			reference, strings.ReplaceAll(escaped, `'\''`, "'"), // It was in double quotes or a here-document.
		)
	}
}
