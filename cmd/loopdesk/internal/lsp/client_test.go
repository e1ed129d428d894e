package lsp

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
)

const fullCapabilities = `{"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": true}},
	"window": {"showDocument": {"support": true}},
	"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}}`

// client plays an editor. It counts UTF-16 columns with code of its own, so that it checks the server's.
type client struct {
	*testing.T
	dir      string
	conn     *jsonrpc2.Conn
	texts    map[string]string // of the open files, by name
	versions map[string]int
	asked    chan *jsonrpc2.Request

	mu      sync.Mutex
	reports map[string][]diagnostic // by URI
}

// connect starts a server, in a folder whose name needs escaping in a URI.
func connect(t *testing.T, s *server, files map[string]string) *client {
	c := &client{
		T: t, dir: filepath.Join(t.TempDir(), "my loops #1 é"), texts: map[string]string{},
		versions: map[string]int{}, asked: make(chan *jsonrpc2.Request, 10), reports: map[string][]diagnostic{},
	}
	for name, text := range files {
		c.write(name, text)
	}
	ours, theirs := net.Pipe()
	go func() { _ = s.serve(t.Context(), theirs, theirs) }() // TestHowTheServerEnds covers the result.
	c.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), c)
	return c
}

func start(t *testing.T, files map[string]string) *client {
	c := connect(t, newServer("test", os.Stderr), files)
	c.call("initialize", json.RawMessage(fullCapabilities), nil)
	c.notify("initialized", struct{}{})
	return c
}

func (c *client) Handle(_ context.Context, _ *jsonrpc2.Conn, req *jsonrpc2.Request) {
	var report publishParams
	if req.Method != "textDocument/publishDiagnostics" || json.Unmarshal(*req.Params, &report) != nil || report.Diagnostics == nil {
		c.asked <- req
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reports[report.URI] = report.Diagnostics
}

func (c *client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) uri(name string) string {
	return "file://" + strings.NewReplacer(" ", "%20", "#", "%23", "é", "%C3%A9").Replace(filepath.Join(c.dir, name))
}

func (c *client) write(name, text string) {
	path := filepath.Join(c.dir, name)
	c.must(os.MkdirAll(filepath.Dir(path), 0o777))
	c.must(os.WriteFile(path, []byte(text), 0o666))
}

// text returns the open text, or the file's as an editor would load it.
func (c *client) text(name string) string {
	if text, isOpen := c.texts[name]; isOpen {
		return text
	}
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	c.must(err)
	return strings.TrimPrefix(string(data), byteOrderMark)
}

func (c *client) call(method string, params, result any) {
	c.Helper()
	c.must(c.conn.Call(c.Context(), method, params, result))
}

func (c *client) notify(method string, params any) {
	c.must(c.conn.Notify(c.Context(), method, params))
}

// set opens a file with a text, or changes its text.
func (c *client) set(name, text string) {
	_, isOpen := c.texts[name]
	c.texts[name] = text
	c.versions[name]++
	id := map[string]any{"uri": c.uri(name), "version": c.versions[name]}
	if isOpen {
		c.notify("textDocument/didChange", map[string]any{"textDocument": id, "contentChanges": []map[string]string{{"text": text}}})
		return
	}
	id["text"] = text
	c.notify("textDocument/didOpen", map[string]any{"textDocument": id})
}

func (c *client) close(name string) {
	delete(c.texts, name)
	c.notify("textDocument/didClose", map[string]any{"textDocument": documentID{URI: c.uri(name)}})
}

// at returns the place of the ^ in a piece of a file's text.
func (c *client) at(name, piece string) positionParams {
	c.Helper()
	lead, rest, _ := strings.Cut(piece, "^")
	before, _, found := strings.Cut(c.text(name), lead+rest)
	if !found {
		c.Fatalf("%s has no %q", name, piece)
	}
	rows := strings.Split(before+lead, "\n")
	return positionParams{documentID{URI: c.uri(name)}, position{len(rows) - 1, len(utf16.Encode([]rune(rows[len(rows)-1])))}}
}

func offset(text string, p position) int {
	rows := strings.SplitAfter(text, "\n")
	return len(strings.Join(rows[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(rows[p.Line]))[:p.Character])))
}

func (c *client) name(uri string) string { return strings.TrimPrefix(uri, c.uri("")+"/") }

// covered returns a location as "FILE: TEXT".
func (c *client) covered(l location) string {
	text := c.text(c.name(l.URI))
	return c.name(l.URI) + ": " + text[offset(text, l.Range.Start):offset(text, l.Range.End)]
}

func applied(text string, edits ...textEdit) string {
	original := text
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offset(original, a.Range.Start) - offset(original, b.Range.Start) })
	for _, e := range slices.Backward(edits) {
		text = text[:offset(original, e.Range.Start)] + e.NewText + text[offset(original, e.Range.End):]
	}
	return text
}

func (c *client) apply(edit *workspaceEdit) {
	c.Helper()
	for _, change := range edit.DocumentChanges {
		name, version := c.name(change.TextDocument.URI), change.TextDocument.Version
		if _, isOpen := c.texts[name]; isOpen != (version != nil) || isOpen && *version != c.versions[name] {
			c.Fatalf("the edit of %s does not have the version of its text", name)
		}
		c.set(name, applied(c.text(name), change.Edits...))
	}
}

// await waits until the diagnostics of a file cover exactly these texts.
func (c *client) await(name string, want ...string) []diagnostic {
	c.Helper()
	return c.awaitThat(name, func(report []diagnostic) bool {
		return slices.EqualFunc(report, want, func(d diagnostic, text string) bool {
			return c.within(name, d.Range) && c.covered(location{c.uri(name), d.Range}) == name+": "+text
		})
	})
}

// within reports whether a range is in the text. One from an older version may not be.
func (c *client) within(name string, r textRange) bool {
	rows := strings.Split(c.text(name), "\n")
	return !slices.ContainsFunc([]position{r.Start, r.End}, func(p position) bool {
		return p.Line >= len(rows) || p.Character > len(utf16.Encode([]rune(rows[p.Line])))
	})
}

func (c *client) awaitThat(name string, holds func([]diagnostic) bool) []diagnostic {
	c.Helper()
	for poll, deadline := time.Tick(2*time.Millisecond), time.After(30*time.Second); ; {
		report, sent := c.report(name)
		if sent && holds(report) {
			return report
		}
		select {
		case <-poll:
		case <-deadline:
			c.Fatalf("the diagnostics of %s stay %+v", name, report)
		}
	}
}

func (c *client) report(name string) (report []diagnostic, sent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	report, sent = c.reports[c.uri(name)]
	return report, sent
}

// action returns the first code action at a place whose title has those words.
func (c *client) action(at positionParams, words string) codeAction {
	c.Helper()
	var actions []codeAction
	c.call("textDocument/codeAction", codeActionParams{TextDocument: at.TextDocument, Range: textRange{at.Position, at.Position}}, &actions)
	i := slices.IndexFunc(actions, func(a codeAction) bool { return strings.Contains(a.Title, words) })
	if i < 0 {
		c.Fatalf("no action has %q: %+v", words, actions)
	}
	return actions[i]
}

func quietServer() *server { return newServer("test", io.Discard) }
