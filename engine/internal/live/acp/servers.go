package acp

import (
	"fmt"
	"maps"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

// mcpServers returns the servers in the protocol's form. Every agent takes a command, but a url only if it says so.
func mcpServers(servers []live.Server, takesHTTP bool) ([]sdk.McpServer, error) {
	list := []sdk.McpServer{}
	for _, s := range servers {
		if s.URL == "" {
			env := []sdk.EnvVariable{}
			for _, name := range slices.Sorted(maps.Keys(s.Env)) {
				env = append(env, sdk.EnvVariable{Name: name, Value: s.Env[name]})
			}
			list = append(list, sdk.McpServer{Stdio: &sdk.McpServerStdio{Name: s.Name, Command: s.Command, Args: append([]string{}, s.Args...), Env: env}})
			continue
		}
		if !takesHTTP {
			return nil, fmt.Errorf("the agent takes no MCP server by url; give %s a command, or use another agent", s.Name)
		}
		headers := []sdk.HttpHeader{}
		for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
			headers = append(headers, sdk.HttpHeader{Name: name, Value: s.Headers[name]})
		}
		list = append(list, sdk.McpServer{Http: &sdk.McpServerHttpInline{Type: "http", Name: s.Name, Url: s.URL, Headers: headers}})
	}
	return list, nil
}
