package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/loopdesk/loopdesk/examples"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"loopdesk": main})
}

// TestScripts plays the transcripts in testdata/script against real processes.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: isolate,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":      exits,
			"await":      await,
			"gone":       gone,
			"needs-node": func(ts *testscript.TestScript, _ bool, _ []string) { needNode(ts.Value(testKey{}).(testscript.T)) },
		},
	})
}

// isolate gives a script a PATH with its own bin folder, loopdesk and a few
// system tools, so that no agent CLI of the machine can ever be found. The examples are in .examples.
func isolate(env *testscript.Env) error {
	tools := env.WorkDir + "/.tools"
	if err := linkTools(tools); err != nil {
		return err
	}
	if err := os.CopyFS(env.WorkDir+"/.examples", examples.FS); err != nil {
		return err
	}
	env.Setenv("PATH", env.WorkDir+"/bin:"+tools)
	env.Values[testKey{}] = env.T()
	env.Setenv(viewPortVariable, "0")
	env.Setenv("LOOPDESK_WORKTREES", env.WorkDir+"/.worktrees")
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	return nil
}

// linkTools makes a folder with loopdesk and the system tools that tests may use.
func linkTools(tools string) error {
	if err := os.MkdirAll(tools, 0o700); err != nil {
		return err
	}
	for _, name := range strings.Fields(`loopdesk sh cat sleep grep sed wc head tail tr sort ls mkdir rm mv cp touch chmod
		env kill printf true false test date dirname basename seq cut cmp diff find ps git node`) {
		if path, err := exec.LookPath(name); err == nil {
			if err := os.Symlink(path, tools+"/"+name); err != nil {
				return err
			}
		}
	}
	return nil
}

// exits CODE PROGRAM ARG... runs a program and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var failed *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &failed) {
		code = failed.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}

// await PATTERN FILE waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	eventually(ts, args[1]+" to match "+args[0], func() bool {
		data, err := os.ReadFile(ts.MkAbs(args[1]))
		return err == nil && pattern.Match(data)
	})
}

// gone FILE wants every process whose id is in the file to have ended.
func gone(ts *testscript.TestScript, _ bool, args []string) {
	for _, pid := range strings.Fields(ts.ReadFile(args[0])) {
		eventually(ts, "process "+pid+" to end", func() bool {
			state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			return len(state) == 0 || state[0] == 'Z'
		})
	}
}

func eventually(ts interface{ Fatalf(string, ...any) }, what string, holds func() bool) {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting for %s", what)
		}
	}
}

// testKey finds a script's test among its values.
type testKey struct{}

// needNode skips a test that runs hook modules where there is no Node, unless LOOPDESK_NO_SKIP forbids that.
func needNode(t interface {
	Skip(...any)
	Fatal(...any)
}) {
	if _, err := exec.LookPath("node"); err == nil {
		return
	}
	if os.Getenv("LOOPDESK_NO_SKIP") != "" {
		t.Fatal("hook modules need Node, there is none on PATH, and LOOPDESK_NO_SKIP is set")
	}
	t.Skip("hook modules need Node, and there is none on PATH")
}
