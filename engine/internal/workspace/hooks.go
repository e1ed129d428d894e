package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
)

// falseVariable holds "false" for --config-env, which unlike -c allows any character in a hook's name.
const falseVariable = "LOOPDESK_FALSE"

// configuredHooks caches the options that turn off the hooks in a repository's configuration.
type configuredHooks struct {
	once    sync.Once
	options []string
	err     error
}

// hookSwitches returns the options that keep a command from running the hooks that git 2.54
// and later read from the configuration. core.hooksPath has no effect on those.
func (r Repo) hookSwitches(ctx context.Context, command string) ([]string, error) {
	readOnly := strings.Fields("check-ignore commit-tree config diff-tree for-each-ref ls-files ls-tree merge-base rev-list rev-parse show-ref var")
	if slices.Contains(readOnly, command) {
		return nil, nil
	}
	hooks := cmp.Or(r.hooks, new(configuredHooks))
	hooks.once.Do(func() {
		// A lookup that was cancelled would spoil the cache for later commands.
		var keys []string
		keys, hooks.err = r.gitList(context.WithoutCancel(ctx), invocation{args: []string{"config", "-z", "--name-only", "--get-regexp", `^hook\..*\.event$`}, mayMiss: true})
		for _, key := range keys {
			hooks.options = append(hooks.options, "--config-env="+strings.TrimSuffix(key, "event")+"enabled="+falseVariable)
		}
	})
	return hooks.options, hooks.err
}
