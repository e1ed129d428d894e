package lsp

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func (s *server) complete(params positionParams) (completionList, error) {
	c, recognized := s.cursorAt(params)
	var found assist.Completion
	if recognized {
		found = assist.CompleteWith(c.path, c.text(c.path), c.pos, c.texts)
	} else if owner := c.firstToName(c.path, c.loops()); owner != "" {
		found = c.read(owner).CompletePrompt(c.path, c.text(c.path), c.pos)
	}
	// The list holds only what begins with the typed text, so the editor has to ask again after each key.
	list := completionList{IsIncomplete: len(found.Items) > 0, Items: []completionItem{}}
	for i, change := range found.Items {
		item := c.completionItem(change, found.Typed, s.client.TextDocument.Completion.CompletionItem.SnippetSupport)
		item.SortText = fmt.Sprintf("%04d", i)
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (c cursor) completionItem(change assist.Change, typed string, snippets bool) completionItem {
	text, edit := c.lines(c.path), change.Edits[0]
	item := completionItem{Label: change.Title, Detail: change.Detail, InsertTextMode: keepIndentation}
	line := text.all[c.pos.Line-1]
	if snippet, needed := asSnippet(edit, change.Cursor, line); snippets && needed {
		edit.Text, item.InsertTextFormat, item.InsertTextMode = snippet, formatSnippet, adjustIndentation
	}
	// The protocol wants a range on the cursor's line. Only the start of a loop, in a blank file, has another.
	if edit.Span.Start.Line != c.pos.Line || edit.Span.End.Line != c.pos.Line || edit.Span.Start.Col > c.pos.Col || edit.Span.End.Col < c.pos.Col {
		edit.Span.Start, edit.Span.End = loop.Pos{Line: c.pos.Line, Col: 1}, c.pos
	}
	// Editors match against all that the item replaces, which may begin with a quote.
	replaced := string([]rune(line)[edit.Span.Start.Col-1 : c.pos.Col-1])
	item.FilterText, item.TextEdit = strings.TrimSuffix(replaced, typed)+change.Title, text.edit(edit)
	return item
}

// asSnippet returns an edit's text in the snippet syntax, with the cursor marked. Editors indent a snippet's further
// lines like the line that it goes into, so that much is taken off. A single line with the cursor at its end needs no snippet.
func asSnippet(edit loop.Edit, cursor loop.Pos, into string) (snippet string, needed bool) {
	escape := strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`).Replace
	indent := into[:len(into)-len(strings.TrimLeft(into, " \t"))]
	rows := strings.Split(edit.Text, "\n")
	needed = len(rows) > 1
	for i, row := range rows {
		rows[i] = escape(row)
		if edit.Span.Start.Line+i == cursor.Line {
			runes, at := []rune(row), cursor.Col-1
			if i == 0 {
				at = cursor.Col - edit.Span.Start.Col
			}
			rows[i] = escape(string(runes[:at])) + "$0" + escape(string(runes[at:]))
			needed = needed || at < len(runes)
		}
		if i > 0 {
			rows[i] = strings.TrimPrefix(rows[i], indent)
		}
	}
	return strings.Join(rows, "\n"), needed
}
