package rehearse_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

func start(t *testing.T, input string) *rehearse.Walk {
	t.Helper()
	l, found := loop.Parse(filepath.Join(t.TempDir(), "a.loop.yaml"), []byte(gated), loop.Options{})
	if l == nil {
		t.Fatal(found)
	}
	w, err := rehearse.Start(l, input, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAnyWalkCanBeTakenBackAndSavedAsATestThatPasses(t *testing.T) {
	texts := []string{"AGAIN", "a: [b], #c", "two\nlines\n", " \tlead\n x", "null", "\x1b[31m\u2028é", "'\"", "~", "<<", "- x", "*a", "\r\n."}
	var file []byte
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := func() string { return texts[random.IntN(len(texts))] }
		w := start(t, text())
		for range random.IntN(14) {
			choices, before := w.Choices(), fmt.Sprint(w.State().History, w.State().Questions)
			if choices == nil {
				break
			}
			result := choices[random.IntN(len(choices))].With(text())
			if err := w.Play(result); err != nil {
				t.Fatalf("seed %d: %+v: %v", seed, result, err)
			}
			if random.IntN(4) > 0 {
				continue
			}
			if !w.Back() || !reflect.DeepEqual(w.Choices(), choices) || before != fmt.Sprint(w.State().History, w.State().Questions) {
				t.Fatalf("seed %d: %+v was not taken back", seed, result)
			}
		}
		longer, err := w.AsTest(text(), file)
		if err != nil || !bytes.HasPrefix(longer, file) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		file = longer
	}
	if got := findings(t, string(file)); got != "" {
		t.Errorf("%s\n%s", got, file)
	}
}

func TestAChoiceLeadsWhereItSays(t *testing.T) {
	w := start(t, "")
	for _, status := range []string{"ok", "approve"} {
		if err := w.Play(rehearse.Result{Status: status}); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range w.Choices() {
		if err := w.Play(c.With(c.Pattern)); err != nil {
			t.Fatal(err)
		}
		if history := w.State().History; history[len(history)-1].To != c.To {
			t.Errorf("%+v led to %q", c, history[len(history)-1].To)
		}
		w.Back()
	}
}

func TestACaseIsNotAddedWhereItWouldSpoilTheFile(t *testing.T) {
	const cases = "cases:\n- {name: a, expect: {status: running}}\n"
	for text, fits := range map[string]bool{
		"loop: a.loop.yaml\n" + cases + "# the end": true,
		cases + "loop: a.loop.yaml\n":               false,
		"loop: [":                                   false,
	} {
		if _, err := start(t, "").AsTest("b", []byte(text)); (err == nil) != fits {
			t.Errorf("%q: %v", text, err)
		}
	}
}
