package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/live"
)

func opencodeSetUp(c Call, o *options) error {
	if rules := opencodeToolRules(c); rules != nil {
		levelEnv := opencodeEnv
		if c.Live {
			levelEnv = opencodeLiveEnv
		}
		// The last rule that matches counts, so these are added to the text, which keeps its order.
		before := strings.TrimSpace(lookupEnv(slices.Concat(levelEnv(c), c.Spec.Env), "OPENCODE_PERMISSION"))
		if inner := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(before, "{"), "}")); inner != "" {
			rules = slices.Insert(rules, 0, inner)
		}
		all := "{" + strings.Join(rules, ",") + "}"
		if !json.Valid([]byte(all)) {
			return errors.New("OPENCODE_PERMISSION is not a JSON object, so tools cannot be added to it; correct it or unset it")
		}
		o.env = append(o.env, "OPENCODE_PERMISSION="+all)
	}
	if c.Setup.system == "" && len(c.Setup.servers) == 0 {
		return nil
	}
	return opencodeConfig(c, o)
}

// opencodeToolRules returns the entries of OPENCODE_PERMISSION for the call's tools.
// A key with a "?" is a new entry, where the plain name would replace the user's own rules for the tool.
func opencodeToolRules(c Call) (rules []string) {
	s, own := c.Setup, agentlist.OwnTools("opencode")
	rule := func(key, action string) string { return encode(key) + ":" + encode(action) }
	if s.allow != nil {
		// The tools of a server are named SERVER_TOOL. Two permissions that are not tools have such names too.
		rules = append(rules, rule("*_*", "deny"), rule("external?directory", "allow"), rule("doom?loop", "ask"), rule("lsp", "deny"), rule("codesearch", "deny"))
	}
	for _, server := range s.servers {
		names := serverTools(s.allow, server.Name)
		if names == nil && s.allow != nil {
			names = []string{"*"}
		}
		for _, name := range names {
			rules = append(rules, rule(server.Name+"_"+name, "allow"))
		}
	}
	for _, t := range s.deny {
		if t.Server != "" {
			rules = append(rules, rule(t.Server+"_"+cmp.Or(t.Name, "*"), "deny"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		for _, key := range own[name] {
			if s.lacks(name) {
				rules = append(rules, rule(key, "deny"))
			}
		}
	}
	if s.lacks("Bash") || c.level() == live.Read || c.level() == live.Ask && !c.Live {
		return rules
	}
	var commands []string
	if allowed := commandPatterns(s.allow); allowed != nil {
		action := "allow"
		if c.level() == live.Ask {
			action = "ask"
		}
		commands = append(commands, rule("*", "deny"))
		for _, pattern := range allowed {
			commands = append(commands, rule(pattern, action))
		}
	}
	for _, pattern := range commandPatterns(s.deny) {
		commands = append(commands, rule(pattern, "deny"))
	}
	if commands != nil {
		rules = append(rules, `"bas?":{`+strings.Join(commands, ",")+"}")
	}
	return rules
}

// opencodeConfig adds the system text and the servers to the user's own OPENCODE_CONFIG_CONTENT.
func opencodeConfig(c Call, o *options) error {
	const variable = "OPENCODE_CONFIG_CONTENT"
	config := map[string]json.RawMessage{}
	var own struct {
		Instructions []string
		MCP          map[string]json.RawMessage
	}
	text := []byte(cmp.Or(lookupEnv(c.Spec.Env, variable), "{}"))
	if json.Unmarshal(text, &config) != nil || json.Unmarshal(text, &own) != nil || config == nil {
		return fmt.Errorf("system and mcp cannot be added to %s; write it as a JSON object, with no comment or trailing comma", variable)
	}
	if c.Setup.system != "" {
		path, err := o.file("system.md", c.Setup.system)
		if err != nil {
			return err
		}
		config["instructions"] = json.RawMessage(encode(append(own.Instructions, path)))
	}
	// OpenCode replaces {env:NAME} and {file:PATH} in the text of its settings, but not where the brace is escaped.
	literal := strings.NewReplacer("{env:", `\u007benv:`, "{file:", `\u007bfile:`)
	servers := map[string]json.RawMessage{}
	maps.Copy(servers, own.MCP)
	for _, s := range c.Setup.servers {
		server := object{"type": "local", "enabled": true, "command": slices.Concat([]string{s.Command}, s.Args), "environment": s.Env}
		if s.URL != "" {
			server = object{"type": "remote", "enabled": true, "url": s.URL, "headers": s.Headers}
		}
		servers[s.Name] = json.RawMessage(literal.Replace(encode(server)))
	}
	config["mcp"] = json.RawMessage(encode(servers))
	o.env = append(o.env, variable+"="+encode(config))
	return nil
}
