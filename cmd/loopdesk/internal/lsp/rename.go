package lsp

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func (s *server) prepareRename(params positionParams) (*renameTarget, error) {
	c, recognized := s.cursorAt(params)
	if !recognized {
		return nil, nil
	}
	d := c.read(c.path)
	_, name, err := d.Name(c.pos)
	if err != nil {
		return nil, err
	}
	all, err := d.References(c.pos)
	for _, r := range all {
		if r.Span.File == c.path && r.Span.Start.Line == c.pos.Line && r.Span.Start.Col <= c.pos.Col && c.pos.Col <= r.Span.End.Col {
			return &renameTarget{c.location(r.Span).Range, name}, nil
		}
	}
	return nil, err
}

func (s *server) rename(params renameParams) (*workspaceEdit, error) {
	c, recognized := s.cursorAt(params.positionParams)
	if !recognized {
		return nil, nil
	}
	byFile, err := c.read(c.path).Rename(c.pos, params.NewName)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(c.snapshot, slices.Concat(slices.Collect(maps.Values(byFile))...)), nil
}

// workspaceEdit converts edits in any files. If the editor understands versions, the result names the version of each
// open text, so that the editor does not apply it to a text that has changed since.
func (s *server) workspaceEdit(files snapshot, edits []loop.Edit) *workspaceEdit {
	byFile := map[string][]textEdit{}
	for _, e := range edits {
		byFile[e.Span.File] = append(byFile[e.Span.File], files.lines(e.Span.File).edit(e))
	}
	// Neovim declares only the operations, which come in the same list as the edits with versions.
	supports := s.client.Workspace.WorkspaceEdit
	versioned := supports.DocumentChanges || len(supports.ResourceOperations) > 0
	out := &workspaceEdit{Changes: map[string][]textEdit{}}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		if versioned {
			out.DocumentChanges = append(out.DocumentChanges, documentEdit{files.id(path), byFile[path]})
		} else {
			out.Changes[files.id(path).URI] = byFile[path]
		}
	}
	return out
}
