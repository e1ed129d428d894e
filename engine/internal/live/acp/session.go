package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// setupWait is how long each request before the prompt may take.
const setupWait = 2 * time.Minute

// offer is the answer to session/new and session/load. The SDK's types lack the models, which Gemini CLI offers.
type offer struct {
	SessionID     sdk.SessionId
	Modes         sdk.SessionModeState
	Models        *struct{ CurrentModelID string }
	ConfigOptions []struct {
		ID           sdk.SessionConfigId
		Category     string
		CurrentValue json.RawMessage
	}
}

// call sends a request and waits for its answer.
func call[T any](ctx context.Context, w *wire, method string, params any) (T, error) {
	var result T
	var failure error
	answered := false
	request(w, method, params, func(r T, err error) { result, failure, answered = r, err, true })
	for overdue := time.After(setupWait); !answered; {
		select {
		case event := <-w.events:
			event()
		case err := <-w.broken:
			return result, err
		case <-overdue:
			return result, fmt.Errorf("the agent did not answer %s in two minutes: check that its arguments make it speak ACP", method)
		case <-ctx.Done():
			return result, errStopped
		}
	}
	return result, failure
}

// open greets the agent, and prepares the session for the prompt.
func (c *conversation) open(ctx context.Context) error {
	hello, err := call[sdk.InitializeResponse](ctx, c.wire, sdk.AgentMethodInitialize, sdk.InitializeRequest{ProtocolVersion: sdk.ProtocolVersionNumber})
	if err != nil {
		return err
	}
	if hello.ProtocolVersion != sdk.ProtocolVersionNumber {
		return fmt.Errorf("the agent speaks version %d of ACP, and Loopdesk speaks version %d", hello.ProtocolVersion, sdk.ProtocolVersionNumber)
	}
	var steering struct{ Supported bool }
	c.canSteer = c.agent == opencode || json.Unmarshal(hello.Meta["steering"], &steering) == nil && steering.Supported

	servers, err := mcpServers(c.turn.Servers, hello.AgentCapabilities.McpCapabilities.Http)
	if err != nil {
		return err
	}
	var offered offer
	if c.turn.Session.ID == "" {
		offered, err = c.newSession(ctx, servers)
	} else {
		offered, err = c.loadSession(ctx, servers, hello.AgentCapabilities.LoadSession)
	}
	if err != nil {
		return err
	}
	if err := c.setModel(ctx, offered); err != nil {
		return fmt.Errorf("cannot choose the model %s: %w", c.turn.Model, err)
	}
	if err := c.setMode(ctx, offered.Modes); err != nil {
		return fmt.Errorf("cannot set the agent's permission mode: %w", err)
	}
	c.out.Session.ID = string(c.session)
	c.host.Session(c.out.Session.ID)
	if ctx.Err() != nil {
		return errStopped
	}
	return nil
}

func (c *conversation) newSession(ctx context.Context, servers []sdk.McpServer) (offer, error) {
	offered, err := call[offer](ctx, c.wire, sdk.AgentMethodSessionNew, sdk.NewSessionRequest{Cwd: c.turn.Dir, McpServers: servers})
	if err == nil && offered.SessionID == "" {
		return offered, errors.New("the agent started a session without an id")
	}
	c.session, c.out.Session.Total = offered.SessionID, machine.Usage{}
	if c.agent == opencode {
		c.out.Session.Dir = c.turn.Dir // OpenCode can resume it nowhere else.
	}
	return offered, err
}

func (c *conversation) loadSession(ctx context.Context, servers []sdk.McpServer, canLoad bool) (offer, error) {
	if !canLoad {
		c.out.SessionLost = true
		return offer{}, errors.New("the agent cannot resume sessions")
	}
	c.session, c.meter.costBefore = sdk.SessionId(c.turn.Session.ID), c.turn.Session.Total.CostUSD
	offered, err := call[offer](ctx, c.wire, sdk.AgentMethodSessionLoad, sdk.LoadSessionRequest{SessionId: c.session, Cwd: c.turn.Dir, McpServers: servers})
	if e, ok := errors.AsType[*agentError](err); ok {
		c.out.SessionLost = e.isUnknownSession()
		return offered, fmt.Errorf("cannot resume session %s: %w", c.session, err)
	}
	return offered, err
}

func (c *conversation) setModel(ctx context.Context, offered offer) error {
	if c.turn.Model == "" {
		return nil
	}
	for _, option := range offered.ConfigOptions {
		if cmp.Or(option.Category, string(option.ID)) != "model" {
			continue
		}
		var current string
		if json.Unmarshal(option.CurrentValue, &current) == nil && current == c.turn.Model {
			return nil
		}
		choice := sdk.SetSessionConfigOptionValueId{SessionId: c.session, ConfigId: option.ID, Value: sdk.SessionConfigValueId(c.turn.Model)}
		_, err := call[json.RawMessage](ctx, c.wire, sdk.AgentMethodSessionSetConfigOption, choice)
		return err
	}
	if offered.Models == nil {
		c.notice("The agent offers no choice of model, so it was not asked for " + c.turn.Model + ".")
		return nil
	}
	if offered.Models.CurrentModelID == c.turn.Model {
		return nil
	}
	_, err := call[json.RawMessage](ctx, c.wire, "session/set_model", map[string]string{"sessionId": string(c.session), "modelId": c.turn.Model})
	return err
}

// setMode picks a mode in which the agent asks before it acts, so that the level decides. The protocol leaves the
// names of modes to each agent: "default" is that of Gemini CLI and Claude Code's adapter, and the others are Codex's.
func (c *conversation) setMode(ctx context.Context, modes sdk.SessionModeState) error {
	sandbox := map[live.Level]sdk.SessionModeId{live.Edit: "workspace-write", live.Full: "agent-full-access"}
	wanted := []sdk.SessionModeId{"default", cmp.Or(sandbox[c.turn.Level], "read-only")}
	for _, id := range wanted {
		if id == modes.CurrentModeId {
			return nil
		}
		if slices.ContainsFunc(modes.AvailableModes, func(m sdk.SessionMode) bool { return m.Id == id }) {
			_, err := call[json.RawMessage](ctx, c.wire, sdk.AgentMethodSessionSetMode, sdk.SetSessionModeRequest{SessionId: c.session, ModeId: id})
			return err
		}
	}
	return nil
}
