package acp

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

// apply takes over the fields of a change that say what the call does.
func (t *tool) apply(change sdk.ToolCallUpdate) {
	// OpenCode asks about a file outside the project by its folder and with the kind "other", whatever the tool does with it.
	var outside struct{ Filepath, ParentDir string }
	if json.Unmarshal(orZero(change.RawInput.Ptr()), &outside) == nil && outside.ParentDir != "" && outside.Filepath != "" &&
		orZero(change.Kind.Ptr()) == sdk.ToolKindOther && t.kind != "" {
		t.title = outside.Filepath
		t.addPath(outside.Filepath)
		return
	}
	t.title = cmp.Or(orZero(change.Title.Ptr()), t.title)
	if kind := orZero(change.Kind.Ptr()); kind != "" && kind != sdk.ToolKindOther {
		t.kind = kind
	}
	if input := string(orZero(change.RawInput.Ptr())); input != "" && input != "{}" {
		// A request for permission may give less than the call did, and the command must stay in view.
		if commandIn(input) != "" || commandIn(t.input) == "" {
			t.input = input
		}
	}
	for _, location := range orZero(change.Locations.Ptr()) {
		t.addPath(location.Path)
	}
	var diff strings.Builder
	for _, content := range orZero(change.Content.Ptr()) {
		if d := content.Diff; d != nil {
			t.addPath(d.Path)
			diff.WriteString(udiff.Unified(d.Path, d.Path, orZero(d.OldText), d.NewText))
		}
	}
	t.diff = cmp.Or(diff.String(), t.diff)
}

func (t *tool) addPath(path string) {
	if path != "" && !slices.Contains(t.paths, path) {
		t.paths = append(t.paths, path)
	}
}

// commandIn returns the command in a tool's input, if it has one.
func commandIn(input string) string {
	var in struct{ Command string }
	_ = json.Unmarshal([]byte(input), &in)
	return in.Command
}

// description returns the whole command, or else the agent's title for the call.
func (t *tool) description() string {
	if t.kind == sdk.ToolKindExecute {
		return cmp.Or(commandIn(t.input), t.title)
	}
	return t.title
}

func (t *tool) summary() string {
	const maxRunes = 160
	if t.description() == t.name {
		return "" // OpenCode gives the tool's name as the title until the call's input is known.
	}
	runes := []rune(oneLine(t.description()))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}

// request describes the call to whoever decides on it. dir is what relative paths start from.
func (t *tool) request(dir string) live.Request {
	r := live.Request{Tool: t.name, Text: t.description(), Diff: t.diff}
	switch t.kind {
	case sdk.ToolKindExecute:
		r.Action = live.Execute
		return r // Its location is only the directory that it runs in.
	case sdk.ToolKindRead, sdk.ToolKindSearch:
		r.Action = live.ReadFiles
	case sdk.ToolKindEdit, sdk.ToolKindDelete, sdk.ToolKindMove:
		r.Action = live.EditFiles
	default:
		r.Action, r.Text = live.Other, strings.TrimSpace(r.Text+"\n"+t.input)
	}
	for _, path := range t.paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if !slices.Contains(r.Paths, path) {
			r.Paths = append(r.Paths, path)
		}
	}
	return r
}
