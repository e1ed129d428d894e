package viewer

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"
)

// chromium is one headless Chromium for all the tests, steered by the DevTools protocol over two pipes.
type chromium struct {
	cmd   *exec.Cmd
	home  string
	to    *os.File
	from  *bufio.Reader
	calls int
}

var (
	started        *chromium
	sharedChromium = sync.OnceValues(startChromium)
)

func TestMain(m *testing.M) {
	m.Run()
	if started != nil {
		_ = syscall.Kill(-started.cmd.Process.Pid, syscall.SIGKILL)
		_, _ = started.cmd.Wait(), os.RemoveAll(started.home)
	}
}

func startChromium() (*chromium, error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	home, homeErr := os.MkdirTemp("", "chromium")
	in, to, inErr := os.Pipe()
	from, out, outErr := os.Pipe()
	if err := errors.Join(homeErr, inErr, outErr); err != nil {
		return nil, err
	}
	cmd := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+home,
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-smooth-scrolling", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home}
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{in, out}, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	started = &chromium{cmd: cmd, home: home, to: to, from: bufio.NewReader(from)}
	return started, errors.Join(in.Close(), out.Close())
}

// browser is a window of its own, 1400 by 900 pixels.
type browser struct {
	*chromium
	t       *testing.T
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
	c, err := sharedChromium()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("LOOPDESK_NO_SKIP") == "" {
		t.Skip("the page is tested in Chromium, and there is no chromium on PATH")
	}
	must(t, err)
	b := &browser{chromium: c, t: t}
	target := b.call("Target.createTarget", object{"url": "about:blank", "newWindow": true}).TargetID
	t.Cleanup(func() {
		b.session = ""
		b.call("Target.closeTarget", object{"targetId": target})
	})
	b.session = b.call("Target.attachToTarget", object{"targetId": target, "flatten": true}).SessionID
	b.resize(1400, 900)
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

func (b *browser) open(url string) { b.call("Page.navigate", object{"url": url}) }

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// helpers are the functions that an expression can use. inSight reports whether the middle of an element can be seen.
const helpers = `
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const text = (selector) => all(selector).map((element) => element.textContent).join("|");
const box = (selector) => one(selector).getBoundingClientRect();
const middle = (selector) => [box(selector).x + box(selector).width / 2, box(selector).y + box(selector).height / 2];
const inSight = (selector) => one(selector).contains(document.elementFromPoint(...middle(selector)));
const asked = (part) => performance.getEntriesByType("resource").filter((request) => request.name.includes(part));
`

// eval returns the value of an expression as JSON.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	params := object{"expression": "{" + helpers + expression + "}", "returnByValue": true}
	return string(b.call("Runtime.evaluate", params).Result.Value)
}

func (b *browser) await(condition string) {
	b.t.Helper()
	deadline := time.Now().Add(time.Minute)
	for tick := time.Tick(25 * time.Millisecond); b.eval(condition) != "true"; <-tick {
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nthe page: %.3000s", condition, b.eval("location.search + document.body.innerText"))
		}
	}
}

// expect checks a condition that must hold now.
func (b *browser) expect(condition string) {
	b.t.Helper()
	if b.eval(condition) != "true" {
		b.t.Errorf("not true: %s\nthe page: %.3000s", condition, b.eval("location.search + document.body.innerText"))
	}
}

// awaitRequests waits until the page has made two more requests whose address has that part, and so has drawn the first.
func (b *browser) awaitRequests(part string) {
	b.t.Helper()
	b.eval("performance.clearResourceTimings()")
	b.await(fmt.Sprintf("asked(%q).length >= 2", part))
}

// click scrolls to the first element that matches, and clicks it with the mouse.
func (b *browser) click(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`one(%q).scrollIntoView({ block: "nearest", inline: "nearest" }); inSight(%[1]q)`, selector))
	var at [2]float64
	must(b.t, json.Unmarshal([]byte(b.eval(fmt.Sprintf("middle(%q)", selector))), &at))
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1})
	}
}

func (b *browser) press(key string) {
	code := map[string]int{"Tab": 9, " ": 32, "ArrowDown": 40}[key]
	down := object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code}
	if len(key) == 1 {
		down["text"] = key
	}
	b.call("Input.dispatchKeyEvent", down)
	b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code})
}
