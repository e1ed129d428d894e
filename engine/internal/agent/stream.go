package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// The values of output_parser.
const (
	claudeParser   = "claude_stream_json"
	codexParser    = "codex_json"
	opencodeParser = "opencode_json"
	geminiParser   = "gemini_stream_json"
	textParser     = "text"
)

// parserOf returns how an agent's output is read. Of the built-ins that are given
// an argv of their own, only claude has the flags of its stream added.
func parserOf(a *loop.Agent) string {
	program := filepath.Base(a.Bin)
	parser := map[string]string{"claude": claudeParser, "codex": codexParser, "opencode": opencodeParser, "gemini": geminiParser}[program]
	if a.NewArgs != nil && program != "claude" {
		parser = ""
	}
	asksForText := false
	for i, t := range a.NewArgs {
		asksForText = asksForText || i > 0 && literal(t) == "text" && literal(a.NewArgs[i-1]) == "--output-format"
	}
	if asksForText {
		parser = ""
	}
	if a.UsageFormat == "claude_json" {
		parser = claudeParser
	}
	return cmp.Or(a.Parser, parser, textParser)
}

func literal(t *loop.Template) string {
	if t == nil || len(t.Parts) != 1 {
		return ""
	}
	return t.Parts[0].Text
}

// stream is what the events of one call have told so far.
type stream struct {
	parser string
	log    io.Writer
	before machine.Session

	session          string
	answer           strings.Builder
	closed, finished bool // it has had its closing event; and that was a success
	worked           bool // the model has answered
	failure          string
	denied           []string
	usage, total     machine.Usage
	metered, priced  bool
	limited, asleep  bool
	resetAt          time.Time
	midLine          bool
}

func newStream(c Call) *stream {
	if parser := parserOf(c.Agent); parser != textParser {
		return &stream{parser: parser, log: c.Log, before: c.Session}
	}
	return nil
}

func (s *stream) take(line []byte) {
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) || !json.Valid(line) {
		s.say(string(line))
		return
	}
	s.asleep = false
	switch s.parser {
	case claudeParser:
		s.claude(decode[claudeEvent](line))
	case codexParser:
		s.codex(decode[codexEvent](line))
	case opencodeParser:
		s.opencode(decode[opencodeEvent](line))
	case geminiParser:
		s.gemini(decode[geminiEvent](line))
	}
}

// decode reads valid JSON. A field of another type than expected is left empty, and the rest is still read.
func decode[E claudeEvent | codexEvent | opencodeEvent | geminiEvent](line []byte) (event E) {
	_ = json.Unmarshal(line, &event)
	return event
}

// takeStderr watches for what no event tells: that OpenCode sleeps on a limit, or that Codex was denied a write.
func (s *stream) takeStderr(line []byte) {
	switch {
	case s.parser == opencodeParser && bytes.Contains(line, []byte(`message="stream error"`)):
		s.asleep = true
	case s.parser == codexParser && bytes.Contains(line, []byte("error=patch rejected: writing")):
		s.denied = append(s.denied, "apply_patch")
	}
}

// say writes whole lines to the log.
func (s *stream) say(text string) {
	text = strings.TrimRight(text, "\n")
	if text == "" {
		return
	}
	if s.midLine {
		text = "\n" + text
	}
	s.midLine = false
	fmt.Fprintln(s.log, text)
}

func (s *stream) reply(text string) {
	s.answer.Reset()
	s.answer.WriteString(text)
}

func (s *stream) fail(message string) {
	s.closed, s.finished, s.failure = true, false, message
	s.say("✗ " + message)
}

// toolInput holds the arguments that best say what a tool call is about.
type toolInput struct {
	Command, Path, Pattern, URL, Query, Description string
	SnakePath                                       string `json:"file_path"`
	CamelPath                                       string `json:"filePath"`
}

// tool writes one line for a tool call.
func (s *stream) tool(name string, in toolInput) {
	const longest = 160
	about := cmp.Or(in.Command, in.SnakePath, in.CamelPath, in.Pattern, in.Path, in.URL, in.Query, in.Description)
	runes := []rune(strings.Join(strings.Fields(about[:min(len(about), 8*longest)]), " "))
	if len(runes) > longest {
		runes = append(slices.Clip(runes[:longest]), '…')
	}
	s.say("→ " + name + " " + string(runes))
}
