package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestNeovimEditsALoop sets Neovim up with the manual's own text, and plays testdata/neovim/edit.lua in it.
func TestNeovimEditsALoop(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	nvim, err := exec.LookPath("nvim")
	if err != nil && os.Getenv("LOOPDESK_NO_SKIP") == "" {
		t.Skip("the language server is tested in Neovim, and there is no nvim on PATH")
	}
	check(err)
	home := t.TempDir()
	project := filepath.Join(home, "my project")
	check(os.CopyFS(project, os.DirFS("testdata/neovim")))
	check(linkTools(filepath.Join(home, "tools")))
	page, err := os.ReadFile("../../docs/other-editors.md")
	check(err)
	setups := regexp.MustCompile("(?s)```lua\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(setups) != 2 {
		t.Fatalf("the manual has %d set-ups, want one for new versions and one for old", len(setups))
	}
	setup := "if vim.fn.has('nvim-0.11') == 1 then\n" + setups[0][1] + "else\n" + setups[1][1] + "end\n"
	check(os.WriteFile(filepath.Join(home, "init.lua"), []byte(setup), 0o666))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", filepath.Join(home, "init.lua"), "-c", "luafile edit.lua", "-c", "cquit")
	cmd.Dir, cmd.WaitDelay = project, time.Second
	cmd.Env = []string{"HOME=" + home, "PATH=" + filepath.Join(home, "tools"), "LANG=C.UTF-8", "GORACE=atexit_sleep_ms=0"}
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "all steps passed") {
		t.Fatalf("Neovim ended with %v:\n%s", err, out)
	}
}
