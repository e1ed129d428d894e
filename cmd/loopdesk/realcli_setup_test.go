//go:build realcli

package main

import (
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/mockmodel"
)

const codexConfig = `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
[model_providers.mock]
name = "mock"
base_url = "%s/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
[analytics]
enabled = false
[features]
plugins = false
apps = false
`

const geminiSettings = `{"security":{"auth":{"selectedType":"gemini-api-key"}},"model":{"name":"gemini-2.5-pro"},
"privacy":{"usageStatisticsEnabled":false},"telemetry":{"enabled":false},
"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false,"maxAttempts":2}}`

// A realCLI is a private copy of an agent CLI with a home, a project and a mock model of its own.
type realCLI struct {
	*testing.T
	name  string
	dir   string
	env   []string
	model *mockmodel.Model
}

// newRealCLI ends the test unless the CLI is a private copy and can reach nothing but loopback.
func newRealCLI(t *testing.T, name string) *realCLI {
	program, err := privateCopy(os.Getenv("LOOPDESK_CLI_DIR"), name)
	if err == nil {
		err = onlyLoopback()
	}
	if err != nil {
		t.Fatalf("%v; see docs/real-agents.md", err)
	}
	c := &realCLI{T: t, name: name, dir: t.TempDir(), model: mockmodel.New()}
	server := httptest.NewServer(c.model)
	t.Cleanup(server.Close)

	// The PATH holds single programs, so that no other agent CLI can be found.
	home, bin := t.TempDir(), t.TempDir()
	c.must(os.Symlink(program, filepath.Join(bin, name)))
	for _, tool := range strings.Fields("loopdesk node git sh bash env cat flock seq sleep touch ps pgrep uname which") {
		path, err := exec.LookPath(tool)
		c.must(err)
		c.must(os.Symlink(path, filepath.Join(bin, tool)))
	}
	c.write(home+"/.codex/config.toml", fmt.Sprintf(codexConfig, server.URL))
	c.write(home+"/.gemini/settings.json", geminiSettings)
	c.env = append(mockEnv(server.URL), "HOME="+home, "PATH="+bin, "TMPDIR="+t.TempDir())
	return c
}

// privateCopy returns the path of a CLI in dir. It refuses one that the user's own PATH leads to.
func privateCopy(dir, name string) (string, error) {
	if !filepath.IsAbs(dir) {
		return "", fmt.Errorf("set LOOPDESK_CLI_DIR to the absolute path of a folder with a private copy of %s", name)
	}
	program := filepath.Join(dir, name)
	private, err := os.Stat(program)
	if err != nil {
		return "", err
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if installed, err := os.Stat(filepath.Join(folder, name)); err == nil && os.SameFile(private, installed) {
			return "", fmt.Errorf("%s is on your PATH, in %s; install a private copy", program, folder)
		}
	}
	return program, nil
}

func onlyLoopback() error {
	interfaces, err := net.Interfaces()
	if i := slices.IndexFunc(interfaces, func(i net.Interface) bool { return i.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }); i >= 0 {
		return fmt.Errorf("the interface %s is up; run the test in a network namespace that has only loopback", interfaces[i].Name)
	}
	return err
}

// mockEnv points every CLI at the mock model, with dummy keys.
func mockEnv(url string) []string {
	return append(strings.Fields(`CLAUDE_CODE_OAUTH_TOKEN=dummy MOCK_API_KEY=dummy GEMINI_API_KEY=dummy LANG=C.UTF-8
		CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_AUTOUPDATER=1 OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1
		OPENCODE_DISABLE_DEFAULT_PLUGINS=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1 npm_config_offline=true`),
		"ANTHROPIC_BASE_URL="+url, "GOOGLE_GEMINI_BASE_URL="+url, "npm_config_registry="+url,
		`OPENCODE_CONFIG_CONTENT={"model":"anthropic/claude-sonnet-4-5","share":"disabled","enabled_providers":["anthropic"],`+
			`"provider":{"anthropic":{"options":{"baseURL":"`+url+`/v1","apiKey":"dummy"}}}}`)
}

func TestOnlyAPrivateCLIIsUsed(t *testing.T) {
	installed, linked, private := t.TempDir(), t.TempDir(), t.TempDir()
	c := &realCLI{T: t}
	c.write(installed+"/claude", "")
	c.write(private+"/claude", "")
	c.must(os.Symlink(installed+"/claude", linked+"/claude"))
	t.Setenv("PATH", installed)
	for dir, want := range map[string]bool{"": false, ".": false, t.TempDir(): false, installed: false, linked: false, private: true} {
		if _, err := privateCopy(dir, "claude"); (err == nil) != want {
			t.Errorf("%q: got the error %v, want it accepted: %t", dir, err, want)
		}
	}
}
