package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/live"
)

func codexSetUp(c Call, o *options) error {
	s := c.Setup
	var settings []string
	if s.system != "" {
		settings = append(settings, "developer_instructions="+encode(s.system))
		if len(settings[0]) > maxArgumentBytes {
			return errors.New("system is too long for an argument of Codex (128 KiB); move some of it to the prompt")
		}
	}
	for _, t := range s.deny {
		if t.Server == "" {
			settings = append(settings, agentlist.OwnTools("codex")[t.Name]...)
		}
	}
	for _, server := range s.servers {
		fields := append(codexTransport(server, o), "required=true", `default_tools_approval_mode="approve"`)
		if denied := serverTools(s.deny, server.Name); denied != nil {
			fields = append(fields, "disabled_tools="+encode(denied))
		}
		settings = append(settings, fmt.Sprintf("mcp_servers.%s={%s}", server.Name, strings.Join(fields, ",")))
	}
	for _, setting := range settings {
		o.args = append(o.args, "-c", setting)
	}
	if c.Live {
		o.schema = json.RawMessage(codexSchema(s.Schema))
		return nil
	}
	return o.fileFlag("--output-schema", "schema.json", codexSchema(s.Schema))
}

// codexTransport returns the TOML fields that say how a server is reached. They name variables in place of the values.
func codexTransport(server live.Server, o *options) []string {
	if server.URL != "" {
		var headers []string
		for _, name := range slices.Sorted(maps.Keys(server.Headers)) {
			headers = append(headers, encode(name)+"="+encode(o.variable(server.Headers[name])))
		}
		return []string{"url=" + encode(server.URL), "env_http_headers={" + strings.Join(headers, ",") + "}"}
	}
	// Codex passes a variable on only under the name that it has, so a shell gives each its place.
	var names []string
	hide := func(value string) string {
		names = append(names, o.variable(value))
		return `"$` + names[len(names)-1] + `"`
	}
	var script strings.Builder
	for _, name := range slices.Sorted(maps.Keys(server.Env)) {
		script.WriteString("export " + name + "=" + hide(server.Env[name]) + "; ")
	}
	script.WriteString("exec " + hide(server.Command))
	for _, arg := range server.Args {
		script.WriteString(" " + hide(arg))
	}
	return []string{`command="/bin/sh"`, "args=" + encode([]string{"-c", script.String()}), "env_vars=" + encode(names)}
}
