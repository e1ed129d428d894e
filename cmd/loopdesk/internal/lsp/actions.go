package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/newfile"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// applyCommand applies a refactoring, or a fix that creates files. The server writes new files itself. Left to the editor,
// their text would stay in an unsaved buffer, and Neovim would empty a file that has appeared since the offer.
const applyCommand = "loopdesk.apply"

// chosenAction is the argument of applyCommand. It says how to compute the change again.
type chosenAction struct {
	Document documentID `json:"document"`
	Range    textRange  `json:"range"`
	Title    string     `json:"title"`
}

// offer is a quick fix or a refactoring.
type offer struct {
	title, kind string
	edits       []loop.Edit // of a fix that needs nothing else
	change      func() (assist.Change, error)
}

func (s *server) codeActions(params codeActionParams) ([]codeAction, error) {
	wanted := func(kind string) bool {
		// A line without a problem gets the fixes of the whole file, which should not light a bulb on every line.
		if kind == kindQuickFix && params.Context.TriggerKind == triggeredByCursor && len(params.Context.Diagnostics) == 0 {
			return false
		}
		return params.Context.Only == nil ||
			slices.ContainsFunc(params.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	files, path, actions := s.snapshot(), pathOf(params.TextDocument.URI), []codeAction{}
	for _, o := range files.offers(path, params.Range, wanted) {
		action := codeAction{Title: o.title, Kind: o.kind}
		if o.edits != nil {
			action.Edit = s.workspaceEdit(files, o.edits)
		} else {
			action.Command = &command{o.title, applyCommand, []chosenAction{{files.id(path), params.Range, o.title}}}
		}
		actions = append(actions, action)
	}
	return actions, nil
}

// offers lists the changes of the wanted kinds for a selection in an open loop or test file.
func (f snapshot) offers(path string, selection textRange, wanted func(kind string) bool) (offers []offer) {
	if !f.open[path].recognized {
		return nil
	}
	d, from, to := f.read(path), f.lines(path).pos(selection.Start), f.lines(path).pos(selection.End)
	var fixes []assist.Change
	if wanted(kindQuickFix) {
		fixes = d.Fixes(from)
	}
	for _, fix := range fixes {
		o := offer{title: fix.Title, kind: kindQuickFix, change: func() (assist.Change, error) { return fix, nil }}
		if len(fix.Files) == 0 {
			o.edits = fix.Edits
		}
		offers = append(offers, o)
	}
	if !wanted(kindExtract) {
		return offers
	}
	// The protocol has no way to ask for a name, so an extraction takes the free one. It is computed only if chosen.
	for _, e := range d.Extractions(from, to) {
		offers = append(offers, offer{title: e.Title + " (" + e.Name + ")", kind: kindExtract, change: func() (assist.Change, error) { return e.Make(e.Name) }})
	}
	return offers
}

// executeCommand creates a change's files, and then asks the editor to make its edits or to show the new file.
func (s *server) executeCommand(ctx context.Context, raw json.RawMessage) (any, error) {
	var params command
	if err := json.Unmarshal(raw, &params); err != nil {
		return nil, invalidParams(err)
	}
	if params.Command != applyCommand || len(params.Arguments) != 1 {
		return nil, invalidParams(fmt.Errorf("the only command is %s, with the argument from a code action", applyCommand))
	}
	files := s.snapshot()
	change, err := files.chosen(params.Arguments[0])
	if err == nil {
		err = files.create(change.Files)
	}
	if err != nil {
		return nil, err
	}
	// The editor's answer is not awaited, because it is read by this goroutine. If it refuses, only a new file is left.
	if len(change.Edits) > 0 {
		_, err = s.conn.DispatchCall(ctx, "workspace/applyEdit", applyEditParams{change.Title, s.workspaceEdit(files, change.Edits)})
	} else if len(change.Files) > 0 && s.client.Window.ShowDocument.Support {
		_, err = s.conn.DispatchCall(ctx, "window/showDocument", showDocumentParams{uriOf(change.Files[0].Path), true})
	}
	return nil, err
}

// chosen computes a change again, if its text is still the one for which it was offered.
func (f snapshot) chosen(action chosenAction) (assist.Change, error) {
	path := pathOf(action.Document.URI)
	if then, now := action.Document.Version, f.id(path).Version; then != nil && now != nil && *then == *now {
		for _, o := range f.offers(path, action.Range, func(string) bool { return true }) {
			if o.title == action.Title {
				return o.change()
			}
		}
	}
	return assist.Change{}, errors.New("the files have changed since this was offered, so nothing was done: ask for the actions again")
}

// create writes all of the new files or none. It never overwrites a file, or a text that the editor has not saved yet.
func (f snapshot) create(files []assist.NewFile) error {
	for i, file := range files {
		err := errors.New("the editor has an unsaved text of that name: save or close it")
		if f.texts[file.Path] == "" {
			err = newfile.Write(file.Path, file.Text)
		}
		if err != nil {
			for _, written := range files[:i] {
				err = errors.Join(err, os.Remove(written.Path))
			}
			return fmt.Errorf("cannot create %s: %w", file.Path, err)
		}
	}
	return nil
}
