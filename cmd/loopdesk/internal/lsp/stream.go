package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// stream reads and writes the protocol's messages. The library's own stream ends the connection at a message that is
// not valid JSON-RPC. This one answers it with an error and reads on.
type stream struct {
	in     *textproto.Reader
	broken chan error // receives the reason if the input is not the protocol at all

	writing sync.Mutex
	out     io.Writer
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReader(in)), out: out, broken: make(chan error, 1)}
}

// ReadObject reads the next valid message.
func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.readBody()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				s.broken <- fmt.Errorf("the input is not the Language Server Protocol (%w); let an editor start this command", err)
			}
			return io.EOF
		}
		// The library would drop a batch in silence, and the protocol has none.
		err = json.Unmarshal(body, &struct{}{})
		if err == nil {
			err = json.Unmarshal(body, message)
		}
		if err == nil {
			return nil
		}
		refusal := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: err.Error()}
		if !json.Valid(body) {
			refusal.Code = jsonrpc2.CodeParseError
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": refusal}); err != nil {
			return err
		}
	}
}

func (s *stream) readBody() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
	if err != nil {
		return nil, errors.New("a message has no valid Content-Length")
	}
	body, err := io.ReadAll(io.LimitReader(s.in.R, int64(length)))
	if err == nil && len(body) < int(length) {
		err = io.EOF
	}
	return body, err
}

// WriteObject writes one message.
func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message)
}

// Close does nothing, because the input and the output belong to the caller of Serve.
func (s *stream) Close() error { return nil }
