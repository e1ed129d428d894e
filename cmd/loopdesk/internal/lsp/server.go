// Package lsp serves the language help of package assist to other editors, by the Language Server Protocol.
// It keeps the texts that the editor has open and converts positions. It knows nothing of the loop language itself.
package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// ErrNoShutdown means that the editor sent exit without shutdown before it.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// The error codes that the protocol adds to those of JSON-RPC.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

// server answers one editor. Messages are handled one at a time and in order, so each request sees exactly the texts
// that the editor had when it asked. Only the diagnostics are computed in the background.
type server struct {
	version string
	log     *log.Logger
	methods map[string]method
	conn    *jsonrpc2.Conn
	client  *clientCapabilities // nil until the editor has sent initialize
	closing bool                // the editor has sent shutdown
	exited  chan error
	changed chan struct{} // wakes the checker

	mu   sync.Mutex
	open map[string]document // by path
}

// method handles one kind of message. Its result is encoded as JSON.
type method func(ctx context.Context, params json.RawMessage) (any, error)

// Serve answers the editor at the other end of in and out, until it sends exit, in ends or ctx is done.
func Serve(ctx context.Context, version string, in io.Reader, out, errOut io.Writer) error {
	return newServer(version, errOut).serve(ctx, in, out)
}

func newServer(version string, errOut io.Writer) *server {
	s := &server{
		version: version,
		log:     log.New(errOut, "loopdesk lsp: ", 0),
		exited:  make(chan error, 1),
		changed: make(chan struct{}, 1),
		open:    map[string]document{},
	}
	s.methods = map[string]method{
		"initialize":                  request(s.initialize),
		"shutdown":                    notification(func(struct{}) { s.closing = true }),
		"exit":                        notification(s.exit),
		"textDocument/didOpen":        notification(s.didOpen),
		"textDocument/didChange":      notification(s.didChange),
		"textDocument/didClose":       notification(s.didClose),
		"textDocument/completion":     request(s.complete),
		"textDocument/hover":          request(s.hover),
		"textDocument/definition":     request(s.definition),
		"textDocument/references":     request(s.references),
		"textDocument/documentSymbol": request(s.symbols),
		"textDocument/prepareRename":  request(s.prepareRename),
		"textDocument/rename":         request(s.rename),
		"textDocument/codeAction":     request(s.codeActions),
		"workspace/executeCommand":    s.executeCommand,
	}
	return s
}

func (s *server) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	messages := newStream(in, out)
	conn := jsonrpc2.NewConn(ctx, messages, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed(), jsonrpc2.SetLogger(s.log))
	go s.keepChecking(ctx, conn)
	<-conn.DisconnectNotify()
	select {
	case err := <-s.exited:
		return err
	case err := <-messages.broken:
		return err
	default:
		return nil
	}
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) (result any, err error) {
	s.conn = conn
	m := s.methods[req.Method]
	switch {
	case m == nil && req.Notif:
		return nil, nil // The protocol lets a server ignore notifications, such as $/cancelRequest.
	case req.Method == "exit":
	case s.client == nil && req.Method != "initialize":
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "send initialize first"}
	case s.closing:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case m == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + req.Method}
	}
	params := *cmp.Or(req.Params, new(json.RawMessage("null")))
	if !s.survive(req.Method, func() { result, err = m(ctx, params) }) {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: "Loopdesk has a bug: the server's log has the details"}
	}
	if err != nil && !errors.As(err, new(*jsonrpc2.Error)) {
		err = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	return result, err
}

// survive calls do, and reports whether it returned. It logs a panic, so that one text does not end the help for all.
func (s *server) survive(what string, do func()) (returned bool) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Printf("panic in %s: %v\n%s", what, fault, debug.Stack())
		}
	}()
	do()
	return true
}

func request[Params, Result any](answer func(Params) (Result, error)) method {
	return func(_ context.Context, raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, invalidParams(err)
		}
		return answer(params)
	}
}

func notification[Params any](take func(Params)) method {
	return request(func(params Params) (*struct{}, error) {
		take(params)
		return nil, nil
	})
}

func invalidParams(err error) error {
	return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprint("the params are not valid: ", err)}
}

func (s *server) initialize(params initializeParams) (result initializeResult, _ error) {
	s.client = &params.Capabilities
	result.ServerInfo.Name, result.ServerInfo.Version = "loopdesk", s.version
	c := &result.Capabilities
	c.PositionEncoding = "utf-16"
	c.TextDocumentSync.OpenClose, c.TextDocumentSync.Change = true, syncWholeText
	c.Completion.TriggerCharacters = []string{".", "{"}
	c.Hover, c.Definition, c.References, c.DocumentSymbol, c.Rename.Prepare = true, true, true, true, true
	c.CodeAction.Kinds = []string{kindQuickFix, kindExtract}
	c.ExecuteCommand.Commands = []string{applyCommand}
	return result, nil
}

func (s *server) exit(struct{}) {
	err := ErrNoShutdown
	if s.closing {
		err = nil
	}
	select {
	case s.exited <- err:
	default: // The editor sent exit twice.
	}
	_ = s.conn.Close() // This fails only if it is closed already.
}
