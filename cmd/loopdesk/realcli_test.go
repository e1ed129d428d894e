//go:build realcli

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// The prompts are directives for the mock model. It counts failures by prompt, so that one holds the folder's name.
const realLoop = `
name: real
entry: first
defaults: { agent: %[1]s }
sessions: { main: }
rate_limit: { default_wait_minutes: 0.05 }
artifacts: { report: { file: report.json } }
nodes:
  first: { type: prompt, session: main, prompt: "[[say One]]", next: second }
  second: { type: prompt, session: main, prompt: "[[write %[2]s/made.txt hello]] [[say Two]]", next: shell }
  shell: { type: prompt, session: main, prompt: "[[run echo ran >shell.txt]] [[say Ran]]", next: limited }
  limited: { type: prompt, session: main, prompt: "[[fail limit %[3]s]] [[say Three]] %[2]s", next: report }
  report:
    type: prompt
    session: main
    permissions: read
    writes: report
    prompt: '[[write %[2]s/forbidden.txt no]] [[write {{document}} {"status":"ok"}]] [[say Four]]'
    outcomes: { ok: last }
  last: { type: prompt, session: main, prompt: "[[run echo again >>shell.txt]] [[say Five]]", next: look }
  look: { type: prompt, session: main, permissions: read, prompt: "[[write %[2]s/forbidden.txt no]] [[say Six]]", next: done }
  done: { type: stop }
`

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

// TestRealCLIs drives the real agent CLIs against a mock model; docs/agents.md says how to run it.
func TestRealCLIs(t *testing.T) {
	url, clis := os.Getenv("LOOPDESK_MOCK_URL"), os.Getenv("LOOPDESK_CLI_DIR")
	if url == "" || clis == "" {
		t.Fatal("set LOOPDESK_MOCK_URL and LOOPDESK_CLI_DIR")
	}
	// OpenCode retries five times by itself, for over a minute, before it gives up.
	for name, limit := range map[string]string{"claude": "times=1 reset=3s", "codex": "times=1 reset=3s", "opencode": "times=6 reset=1s"} {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(filepath.Join(clis, name)); err != nil {
				t.Fatal(err)
			}
			home, dir := t.TempDir(), t.TempDir()
			for path, text := range map[string]string{
				home + "/.codex/config.toml": fmt.Sprintf(codexConfig, url),
				dir + "/a.loop.yaml":         fmt.Sprintf(realLoop, name, dir, limit),
			} {
				if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
					t.Fatal("cannot write", path)
				}
			}
			ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "loopdesk", "run", "a.loop.yaml", "--run-id", "real-run")
			cmd.Dir, cmd.Env = dir, mockEnv(url, home, clis)
			out, err := cmd.CombinedOutput()
			t.Logf("%s", out)
			if err != nil {
				t.Fatal(err)
			}
			if n := strings.Count(string(out), "was denied the use of"); n != 2 {
				t.Errorf("%d warnings of a denied write, want 2", n)
			}
			checkRealRun(t, dir)
		})
	}
}

// TestRealCLIsStopAtTheBudget gives a turn of ten model calls the money for two. Each costs a little over $0.001.
func TestRealCLIsStopAtTheBudget(t *testing.T) {
	for _, name := range []string{"claude", "opencode"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			text := fmt.Sprintf("name: a\nentry: a\nlimits: { cost_usd: 0.002 }\nnodes: { a: { type: prompt, agent: %s, prompt: %q, terminal: true } }",
				name, strings.Repeat("[[run sleep 0.2]] ", 9))
			if err := os.WriteFile(dir+"/a.loop.yaml", []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			cmd := exec.CommandContext(t.Context(), "loopdesk", "run", "a.loop.yaml")
			cmd.Dir, cmd.Env = dir, mockEnv(os.Getenv("LOOPDESK_MOCK_URL"), t.TempDir(), os.Getenv("LOOPDESK_CLI_DIR"))
			if out, _ := cmd.CombinedOutput(); !regexp.MustCompile(`parked at a: the run has spent (at least )?\$0\.002`).Match(out) {
				t.Errorf("%s", out)
			}
		})
	}
}

func mockEnv(url, home, clis string) []string {
	return append(strings.Fields(`CLAUDE_CODE_OAUTH_TOKEN=dummy MOCK_API_KEY=dummy CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
		DISABLE_AUTOUPDATER=1 OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_DEFAULT_PLUGINS=1
		OPENCODE_DISABLE_LSP_DOWNLOAD=1 npm_config_offline=true`),
		"HOME="+home, "PATH="+clis+":"+os.Getenv("PATH"), "ANTHROPIC_BASE_URL="+url, "npm_config_registry="+url,
		`OPENCODE_CONFIG_CONTENT={"model":"anthropic/claude-sonnet-4-5","share":"disabled","enabled_providers":["anthropic"],`+
			`"provider":{"anthropic":{"options":{"baseURL":"`+url+`/v1","apiKey":"dummy"}}}}`)
}

func checkRealRun(t *testing.T, dir string) {
	r, err := engine.Open("real-run", filepath.Join(dir, engine.DefaultRunsDir))
	if err != nil {
		t.Fatal(err)
	}
	s, _ := r.Snapshot()
	read := func(path string) string {
		data, _ := os.ReadFile(path)
		return strings.TrimSpace(string(data))
	}
	got := fmt.Sprint(read(r.Path("1-first.stdout")), " ", read(r.Path("4-limited.stdout")), " ", read(dir+"/made.txt"), read(dir+"/forbidden.txt"),
		" ", strings.Fields(read(dir+"/shell.txt")),
		" calls=", s.Latest("limited").Calls, " output=", s.Latest("second").Usage.OutputTokens,
		" resumed=", strings.Contains(read(r.Path("1-first.raw")), s.Sessions["main"].ID))
	if want := "One Three hello [ran again] calls=2 output=40 resumed=true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
