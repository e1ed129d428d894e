package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

func opencodeAdapter() adapter {
	return adapter{
		launcher: launcher{args: opencodeArgs, setUp: opencodeSetUp, env: opencodeEnv, resumeArg: "--session"},
		reader: reader{
			readEvent:          decodeEvents(readOpencodeEvent),
			readStderr:         readOpencodeStderr,
			unknownSessionText: "Session not found",
			reportsCost:        true,
			// OpenCode hangs when a session is resumed in another directory.
			sessionTiedToDir: true,
		},
	}
}

func opencodeArgs(c Call) []string {
	return slices.Concat([]string{"run", "--format", "json", "--auto", "--print-logs", "--log-level", "ERROR", "--title=" + c.Title, "--dir", c.Spec.Dir},
		optionalFlag("--model", c.Model), optionalFlag("--session", c.Session.ID), c.Agent.Args)
}

// opencodeEnv denies a read-only call the shell, and every edit outside the run folder.
func opencodeEnv(c Call) []string {
	if c.permissionLevel() != "read" {
		return nil
	}
	// OpenCode matches a file's path from the top of the project, which is the working directory or a folder above it.
	// Every such path ends with the way from the working directory, less its leading "..".
	way, err := filepath.Rel(c.Spec.Dir, c.RunDir)
	if err != nil {
		way = c.RunDir
	}
	for strings.HasPrefix(way, "../") {
		way = way[len("../"):]
	}
	allow := strconv.Quote(way+"/*") + `:"allow",` + strconv.Quote("*/"+way+"/*") + `:"allow"`
	return []string{`OPENCODE_PERMISSION={"bash":"deny","edit":{"*":"deny",` + allow + `}}`}
}

// readOpencodeStderr notices that OpenCode is waiting to retry, as after a rate limit, which no event reports.
func readOpencodeStderr(s *stream, line []byte) {
	if bytes.Contains(line, []byte(`message="stream error"`)) {
		s.waitingToRetry = true
	}
}

type opencodeEvent struct {
	Type, SessionID string
	Error           struct {
		Name string
		Data struct {
			Message    string
			StatusCode int
		}
	}
	Part struct {
		Text, Tool, Reason, CallID string
		State                      struct {
			Status, Output, Error string
			Input                 json.RawMessage
			Metadata              struct{ Exit int }
			Time                  struct{ Start, End int64 }
		}
		Cost   float64
		Tokens struct {
			Input, Output, Reasoning int64
			Cache                    struct{ Read, Write int64 }
		}
	}
}

func readOpencodeEvent(s *stream, e opencodeEvent) {
	s.session = cmp.Or(e.SessionID, s.session)
	switch part := e.Part; e.Type {
	case "step_start":
		s.turnEnded, s.succeeded, s.modelResponded, s.usageFinal = false, false, true, false
		s.answer.Reset()
	case "text":
		s.answer.WriteString(part.Text)
		s.logLine(part.Text)
		s.recordText(transcript.Text, "", part.Text)
	case "reasoning":
		s.recordText(transcript.Thought, "", part.Text)
	case "tool_use":
		call := transcript.Entry{ID: part.CallID, Tool: part.Tool}
		result := transcript.Entry{ID: part.CallID, State: transcript.OK, Output: cmp.Or(part.State.Error, part.State.Output)}
		if span := part.State.Time; span.End > 0 { // The event comes only when the tool has ended.
			call.At, result.Ended = time.UnixMilli(span.Start), time.UnixMilli(span.End)
		}
		if part.State.Status == "error" || part.State.Metadata.Exit != 0 {
			result.State = transcript.Failed
		}
		// A task has a session of its own, whose steps are not in the stream.
		s.usage.Incomplete = s.usage.Incomplete || part.Tool == "task"
		if strings.Contains(part.State.Error, "rejected permission") || strings.Contains(part.State.Error, "prevents you from using") {
			s.deniedTools = append(s.deniedTools, part.Tool)
			result.State = transcript.Denied
		}
		s.beginTool(call, part.State.Input)
		s.endTool(result)
	case "step_finish":
		s.tokensReported, s.costReported, s.usageFinal = true, true, true
		s.usage.InputTokens += part.Tokens.Input + part.Tokens.Cache.Read + part.Tokens.Cache.Write
		s.usage.OutputTokens += part.Tokens.Output + part.Tokens.Reasoning
		s.usage.CostUSD += part.Cost
		s.total.CostUSD = s.sessionBefore.Total.CostUSD + s.usage.CostUSD // A later live call is told only the session's whole cost.
		s.turnEnded, s.succeeded = part.Reason == "stop", part.Reason == "stop"
	case "error":
		s.fail(cmp.Or(e.Error.Data.Message, e.Error.Name))
		s.limited = e.Error.Data.StatusCode == http.StatusTooManyRequests || e.Error.Data.StatusCode == 529
	}
}
