package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// level returns what a live call may do.
func (c Call) level() live.Level { return cmp.Or(live.Level(c.Permissions), live.Edit) }

// Ask answers a request by the call's level, or has the person answer it.
func (h *liveHost) Ask(ctx context.Context, r live.Request) live.Reply {
	c, isQuestion := h.call, r.Action == live.Question
	if !isQuestion && h.allows(r) {
		return live.Reply{Allow: true}
	}
	tool, id := cmp.Or(r.Tool, string(r.Action)), fmt.Sprintf("loopdesk-request-%d", h.requests.Add(1))
	h.Record(transcript.Entry{ID: id, Kind: transcript.Request, At: time.Now(), State: transcript.Running, Tool: tool,
		Summary: shortLine(cmp.Or(r.Text, strings.Join(r.Paths, " "), tool)), Input: r.Text, Diff: r.Diff})
	var reply live.Reply
	var withdrawn bool
	switch {
	case c.Person != nil && (isQuestion && c.CanAsk || !isQuestion && c.level() == live.Ask):
		h.whileOpen(func() { h.asked[tool] = true })
		reply, withdrawn = h.askPerson(ctx, r)
	case isQuestion:
		reply.Text = "Nobody is here to answer. Decide for yourself, and say what you assumed."
		h.whileOpen(func() { h.denied = append(h.denied, tool) })
	default:
		reply.Text = fmt.Sprintf("This step's permissions (%s) do not allow that.", c.level())
		h.whileOpen(func() { h.denied = append(h.denied, tool) })
	}
	update := transcript.Entry{ID: id, Kind: transcript.Request, Ended: time.Now()}
	switch {
	case withdrawn:
		update.State, update.Output = transcript.Stopped, "Withdrawn"
	case reply.Allow:
		update.State, update.Output = transcript.OK, cmp.Or(reply.Text, "Allowed")
	default:
		update.State, update.Output = transcript.Denied, strings.TrimSuffix("Denied: "+reply.Text, ": ")
	}
	h.Record(update)
	return reply
}

// askPerson waits for the person's reply. The request is withdrawn if ctx, the call or the program ends first.
func (h *liveHost) askPerson(ctx context.Context, r live.Request) (reply live.Reply, withdrawn bool) {
	h.waiting.Add(1)
	defer h.waiting.Add(-1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-h.programEnded:
			cancel()
		case <-ctx.Done():
		}
	}()
	reply = h.call.Person.Ask(ctx, r)
	select {
	case <-ctx.Done():
	case <-h.callStopped: // A protocol may hear of that later than the person does.
	default:
		return reply, false
	}
	return live.Reply{Withdrawn: true}, true
}

// allows reports whether the level grants a permission without a person.
func (h *liveHost) allows(r live.Request) bool {
	c := h.call
	switch level := c.level(); {
	case r.Action == live.EditFiles && c.Writes && h.editsOwnFiles(r.Paths), c.isGeminiServerTool(r):
		return true
	case level == live.Ask:
		return r.Action == live.ReadFiles
	case h.enforcesLevel:
		return false
	default:
		return r.Action == live.ReadFiles || level == live.Edit || level == live.Full
	}
}

// editsOwnFiles reports whether every path is the node's document or, at a level other than ask, is in the run folder.
func (h *liveHost) editsOwnFiles(paths []string) bool {
	c := h.call
	runDir, err := filepath.EvalSymlinks(c.RunDir)
	if err != nil || c.RunDir == "" {
		return false
	}
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool {
		if !filepath.IsAbs(path) {
			path = c.Spec.Dir + "/" + path
		}
		name, inside := strings.CutPrefix(realPath(path), runDir+"/")
		return !inside || c.level() == live.Ask && name != filepath.Clean(c.Document)
	})
}

// realPath returns the file that a write to an absolute path would reach, or "" if that cannot be told.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	dir, name := filepath.Split(path)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || name == "" || name == ".." {
		return ""
	}
	if parent := realPath(cmp.Or(strings.TrimRight(dir, "/"), "/")); parent != "" {
		return filepath.Join(parent, name)
	}
	return ""
}

// withoutAsked returns the tools that the level denied, given those that the program lists as denied by anyone.
// It is called after close.
func (h *liveHost) withoutAsked(listed []string) []string {
	return append(slices.DeleteFunc(listed, func(tool string) bool { return h.asked[tool] }), h.denied...)
}
