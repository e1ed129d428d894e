package lsp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func framed(bodies ...string) io.Reader {
	var all bytes.Buffer
	for _, body := range bodies {
		fmt.Fprintf(&all, "content-length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n%s", len(body), body)
	}
	return &all
}

func TestBadMessagesAndPanicsAreAnswered(t *testing.T) {
	var out, log bytes.Buffer
	s := newServer("test", &log)
	s.methods["crash"] = notification(func(struct{}) { panic("on purpose") })
	err := s.serve(t.Context(), framed(
		`{"id": 1, "method": "textDocument/hover"}`,
		`{"id": 2, "method": "initialize"}`,
		`{"id": 3, "method": `,
		`{"id": 4}`,
		`[{"id": 5, "method": "shutdown"}]`,
		`{"id": 6, "method": "textDocument/formatting"}`,
		`{"id": 7, "method": "textDocument/hover", "params": {"position": "here"}}`,
		`{"id": 8, "method": "crash"}`,
		`{"method": "crash"}`,
		`{"method": "$/cancelRequest", "params": {"id": 8}}`,
		`{"method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///not/open.loop.yaml"}}}`,
		`{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1"}}}`,
		`{"id": 9, "method": "textDocument/completion", "params": {"position": {"line": -1, "character": 99}}}`,
		`{"id": 10, "method": "workspace/executeCommand", "params": {"command": "other"}}`,
		`{"id": 11, "method": "shutdown"}`,
		`{"id": 12, "method": "textDocument/hover"}`,
		`{"method": "exit"}`,
	), &out)
	var got []string
	for _, m := range regexp.MustCompile(`"code":(-\d+)|"(result)"`).FindAllStringSubmatch(out.String(), -1) {
		got = append(got, m[1]+m[2])
	}
	want := strings.Fields("-32002 result -32700 -32600 -32600 -32601 -32602 -32603 result -32602 result -32600")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the server ended with %v after %q, want %q", err, got, want)
	}
	if !strings.Contains(log.String(), "panic in crash: on purpose") {
		t.Errorf("the log is %q", &log)
	}
}

func TestHowTheServerEnds(t *testing.T) {
	serve := func(ctx context.Context, in io.Reader) error { return Serve(ctx, "test", in, io.Discard, io.Discard) }
	for _, input := range []string{"", "Content-Length: 50\r\n\r\n{"} {
		if err := serve(t.Context(), strings.NewReader(input)); err != nil {
			t.Errorf("an editor that went after %q gave %v", input, err)
		}
	}
	if err := serve(t.Context(), framed(`{"method": "exit"}`)); !errors.Is(err, ErrNoShutdown) {
		t.Errorf("exit without shutdown gave %v", err)
	}
	if err := serve(t.Context(), strings.NewReader("hello\n\n")); err == nil || !strings.Contains(err.Error(), "let an editor start") {
		t.Errorf("typed text gave %v", err)
	}
	silent, editor := io.Pipe()
	defer func() { _ = editor.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := serve(ctx, silent); err != nil {
		t.Errorf("a signal gave %v", err)
	}
}
