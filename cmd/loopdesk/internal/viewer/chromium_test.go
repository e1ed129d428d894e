package viewer

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// browser is a tab of headless Chromium, steered by the DevTools protocol over two pipes.
type browser struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	calls   int
	session string
}

type object = map[string]any

// answer has the fields of every result that the tests read.
type answer struct {
	TargetID, SessionID string
	Result              struct{ Value json.RawMessage }
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("LOOPDESK_NO_SKIP") == "" {
		t.Skip("the page is tested in Chromium, and there is no chromium on PATH")
	}
	must(t, err)
	// Chromium's helpers may write here for a moment after it was killed, which would fail a t.TempDir.
	home, err := os.MkdirTemp("", "chromium")
	must(t, err)
	cmd := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+home, "--window-size=1440,900",
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	in, to, err := os.Pipe()
	must(t, err)
	from, out, err := os.Pipe()
	must(t, err)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home}
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{in, out}, &syscall.SysProcAttr{Setpgid: true}
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_, _, _, _ = cmd.Wait(), to.Close(), from.Close(), os.RemoveAll(home)
	})
	must(t, in.Close())
	must(t, out.Close())
	b := &browser{t: t, to: to, from: bufio.NewReader(from)}
	target := b.call("Target.createTarget", object{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", object{"targetId": target, "flatten": true}).SessionID
	return b
}

func (b *browser) call(method string, params object) answer {
	b.t.Helper()
	b.calls++
	request, err := json.Marshal(object{"id": b.calls, "sessionId": b.session, "method": method, "params": params})
	must(b.t, err)
	_, err = b.to.Write(append(request, 0))
	must(b.t, err)
	for {
		message, err := b.from.ReadBytes(0)
		must(b.t, err)
		var reply struct {
			ID     int
			Result answer
		}
		must(b.t, json.Unmarshal(message[:len(message)-1], &reply))
		if reply.ID == b.calls {
			return reply.Result
		}
	}
}

// eval returns the value of an expression as JSON. In it, all(selector) is a list and text(selector) a string.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	const helpers = `const all = (s) => [...document.querySelectorAll(s)], text = (s) => all(s).map((e) => e.textContent).join("|");`
	return string(b.call("Runtime.evaluate", object{"expression": "{" + helpers + expression + "}", "returnByValue": true}).Result.Value)
}

func (b *browser) await(condition string) {
	b.t.Helper()
	deadline := time.Now().Add(time.Minute)
	for tick := time.Tick(25 * time.Millisecond); b.eval(condition) != "true"; <-tick {
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nthe page: %.2000s", condition, b.eval("document.body.innerText"))
		}
	}
}
