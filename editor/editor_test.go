package editor

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestUndoAndRedoAreExact(t *testing.T) {
	must(t, flag.Set("rapid.seed", "1"))
	texts := rapid.Custom(func(t *rapid.T) string {
		pieces := []string{"a", "  ", "\n", "\r\n", "\r", "\t", "日", "e\u0301", "\xff", "#", "k: |", "👩\u200d💻", "🇩🇪", "nodes:\n", "n: {type: if}", "- ", "cmd: ", `"`}
		return strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
	})
	expression := regexpQuery(t, `(日)|^k?`)
	rapid.Check(t, func(t *rapid.T) {
		original := texts.Draw(t, "original")
		b := New(original, YAML)
		var clip Clip
		point := func() Point {
			return b.Point(loop.Pos{Line: rapid.IntRange(0, 6).Draw(t, "line"), Col: rapid.IntRange(0, 6).Draw(t, "col")})
		}
		actions := []func(){
			b.Newline, b.Indent, b.Outdent, b.Comment, b.Undo, b.Redo, b.DuplicateLines,
			func() { b.MoveLines(rapid.Bool().Draw(t, "down")) },
			func() { clip = b.Cut() },
			func() { b.Paste(clip) },
			func() { b.Paste(Clip{Text: texts.Draw(t, "pasted")}) },
			func() { b.DeleteEach(b.PreviousStop) },
			func() { b.DeleteEach(b.NextWord) },
			func() { b.AddCursor(Caret{point(), point()}) },
			func() { b.RemoveCursor(point()) },
			func() { b.SelectNextOccurrence() },
			func() { b.SelectMatches(expression) },
			func() {
				b.MoveEach(func(_ int, c Caret) Point { return b.Next(c.Cursor) }, rapid.Bool().Draw(t, "extend"))
			},
			func() { b.ReplaceAll(expression, `$1\n`) },
			func() { b.Type('x') },
			func() { b.Insert(texts.Draw(t, "text")) },
			func() { b.Delete(b.PreviousWord(b.Cursor())) },
			func() { b.ReplaceAll(NewQuery("a", false), texts.Draw(t, "with")) },
			func() { b.SetText(texts.Draw(t, "whole")) },
			func() { b.Delete(b.Next(b.Cursor())) },
			func() { b.Move(point(), rapid.Bool().Draw(t, "extend")) },
		}
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(actions)-1), 10, 60).Draw(t, "actions") {
			actions[i]()
			b.Tokens(b.Cursor().Line)
			var bounds []Point
			for _, c := range b.Carets() {
				from, to := c.Bounds()
				bounds = append(bounds, from, to)
			}
			if !slices.IsSortedFunc(bounds, Point.Compare) {
				t.Fatalf("the cursors overlap: %v", bounds)
			}
		}
		edited, steps := b.Text(), 0
		for ; b.Dirty(); steps++ {
			b.Undo()
		}
		if b.Text() != original {
			t.Fatalf("undo gave %q", b.Text())
		}
		for range steps {
			b.Redo()
		}
		if b.Text() != edited {
			t.Fatalf("redo gave %q, want %q", b.Text(), edited)
		}
	})
}

func TestSaveChangesOnlyTheEdit(t *testing.T) {
	for name, c := range map[string][2]string{
		"LF":       {"a\nb\n", "a\nxb\n"},
		"mixed":    {"a\r\nb\nc \r\n", "a\r\nxb\nc \r\n"},
		"BOM":      {"\ufeffa\nb", "\ufeffa\nxb"},
		"invalid":  {"\xe9\nb\xff\x00", "\xe9\nxb\xff\x00"},
		"UTF-16LE": {"\xff\xfe\n\x00b\x00", "\xff\xfe\n\x00x\x00b\x00"},
		"UTF-16BE": {"\xfe\xff\x00\n\x00b", "\xfe\xff\x00\n\x00x\x00b"},
	} {
		t.Run(name, func(t *testing.T) {
			path, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
			must(t, os.WriteFile(path, []byte(c[0]), 0o600))
			must(t, os.Chmod(path, 0o775))
			must(t, os.Symlink(path, link))
			b, err := Open(link)
			must(t, err)
			b.Move(Point{Line: 1}, false)
			b.Type('x')
			must(t, b.Save())
			got, err := os.ReadFile(path)
			must(t, err)
			info, err := os.Stat(path)
			must(t, err)
			if string(got) != c[1] || info.Mode() != 0o775 || b.Dirty() || b.ChangedOnDisk() {
				t.Errorf("saved %q with mode %v, dirty %v", got, info.Mode(), b.Dirty())
			}
		})
	}
}

func TestReloadFailedSaveAndLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	b := New("old", Plain)
	must(t, b.SaveAs(path))
	must(t, os.WriteFile(path, []byte("new"), 0o600))
	if !b.ChangedOnDisk() {
		t.Error("the change went unnoticed")
	}
	must(t, b.Reload())
	b.Type('x')
	must(t, os.Chmod(path, 0o400))
	if b.Save() == nil || !b.Dirty() || b.ChangedOnDisk() || b.Text() != "xnew" {
		t.Errorf("a save to a read-only file left %q", b.Text())
	}
	must(t, os.Chmod(path, 0o600))
	must(t, os.Truncate(path, maxFileSize+1))
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "8 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestApplyIsOneStep(t *testing.T) {
	b := New("日本 b", Plain)
	edit := func(from, to int, text string) loop.Edit {
		return loop.Edit{Span: loop.Span{Start: loop.Pos{Line: 1, Col: from}, End: loop.Pos{Line: 1, Col: to}}, Text: text}
	}
	must(t, b.Apply([]loop.Edit{edit(4, 5, "c"), edit(1, 2, "x\n")}))
	if b.Text() != "x\n本 c" {
		t.Errorf("got %q", b.Text())
	}
	b.Undo()
	if b.Apply([]loop.Edit{edit(1, 3, ""), edit(2, 4, "")}) == nil || b.Text() != "日本 b" {
		t.Errorf("overlapping edits left %q", b.Text())
	}
}

func TestHighlightKnowsBlockScalars(t *testing.T) {
	b := New("p: |\n  k: {{ x }}\nn: 3 # c\nq: \"a # b\"", YAML)
	for n, want := range [][]string{
		{"key p", "punctuation :", "punctuation |"},
		{"string   k: ", "placeholder {{ x }}"},
		{"key n", "punctuation :", "number 3", "comment # c"},
		{"key q", "punctuation :", `string "a # b"`},
	} {
		var got []string
		for _, token := range b.Tokens(n) {
			got = append(got, token.Role+" "+b.Line(n)[token.Start:token.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("line %d: got %q", n, got)
		}
	}
}
