package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// keptLines returns every line of the journals that the first release wrote.
func keptLines(t testing.TB) [][]byte {
	t.Helper()
	journals, _ := filepath.Glob("../../../cmd/loopdesk/testdata/kept/format-1/*/" + journalName)
	if len(journals) == 0 {
		t.Fatal("there are no kept journals")
	}
	var lines [][]byte
	for _, path := range journals {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for text := range bytes.Lines(data) {
			lines = append(lines, text)
		}
	}
	return lines
}

func TestKeptRecordsEncodeToTheSameBytes(t *testing.T) {
	for _, text := range keptLines(t) {
		r, err := decode(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := encode(r, r.Seq); err != nil || !bytes.Equal(got, text) {
			t.Errorf("got %s(%v), want\n%s", got, err, text)
		}
	}
}

// The kept runs hold no supervisor, wait or session total, so this covers what they lack.
func TestTheOtherEventsOfFormat1AreNotStamped(t *testing.T) {
	usage := machine.Usage{InputTokens: 1, OutputTokens: 2, CostUSD: 0.5, CostUnknown: true}
	call := machine.Call{Exit: 1, TimedOut: true, Usage: usage, Millis: 1, Thread: "t", Session: &machine.Session{Total: usage, Dir: "d"}}
	events := []machine.Event{
		{Spent: &call}, {PutBack: "a"}, {Dropped: "g"}, {Dismissed: true}, {Resumed: true},
		{Refrozen: &machine.FileHash{}}, {Woken: &machine.Woken{Visit: 1, Human: true}},
		{Answered: &machine.Answered{Answer: machine.Answer{Option: "A"}}},
		{Debug: &machine.Debug{Edit: &machine.Edit{Kind: "prompt"}}},
		{Consulted: &machine.Consult{Trigger: machine.TriggerUnhandled, Reason: "dead_end", Failed: true, Paused: true}},
		{Started: &machine.Started{Inputs: map[string]string{"any key": "x"}}},
	}
	for _, action := range []string{machine.ActContinue, machine.ActResume, machine.ActPause, machine.ActAbort, machine.ActPatch, machine.ActJump, machine.ActWait} {
		events = append(events, machine.Event{Advised: &machine.Advice{Trigger: machine.TriggerSuspect, Action: action, Until: time.Now()}})
	}
	for _, cause := range []machine.WaitCause{machine.WaitRateLimit, machine.WaitRetry, machine.WaitSupervisor} {
		events = append(events, machine.Event{Tried: &machine.Tried{Call: call, Finished: true, Wait: &machine.Wait{Cause: cause}}})
	}
	for _, cause := range []machine.Cause{machine.ByEdge, machine.ByCap, machine.ByBudget, machine.ByFreeze, machine.ByCheck} {
		events = append(events, machine.Event{Parked: &machine.Park{Cause: cause}})
	}
	for how := machine.EndCompleted; how <= machine.EndSupervisorTimeout; how++ {
		events = append(events, machine.Machine{State: machine.NewState()}.Stop(how, "why")...)
	}
	for _, e := range events {
		if text, err := encode(machine.Record{Events: []machine.Event{e}}, 2); err != nil || !bytes.HasPrefix(text, []byte(`{"seq":2,`)) {
			t.Errorf("got %s(%v), want no format", text, err)
		}
	}
}

func TestANewValueIsStampedAndReadBack(t *testing.T) {
	for _, e := range []machine.Event{
		{Opened: &machine.Opened{Kind: "new"}},
		{Debug: &machine.Debug{Edit: &machine.Edit{Kind: "new"}}},
		{Ended: &machine.End{Status: "new"}},
		{Parked: &machine.Park{Cause: "new"}},
		{Waits: &machine.Wait{Cause: "new"}},
		{Tried: &machine.Tried{Wait: &machine.Wait{Cause: "new"}}},
		{Consulted: &machine.Consult{Trigger: "new"}},
		{Consulted: &machine.Consult{Trigger: machine.TriggerUnhandled, Reason: "new"}},
		{Advised: &machine.Advice{Trigger: machine.TriggerUnhandled, Action: "new"}},
	} {
		for seq := 1; seq <= 2; seq++ {
			text, err := encode(machine.Record{Events: []machine.Event{{Noted: "old"}, e}}, seq)
			if err != nil || !bytes.HasPrefix(text, fmt.Appendf(nil, `{"format":2,"seq":%d,`, seq)) {
				t.Errorf("got %s(%v), want format 2", text, err)
			}
			if r, err := decode(text); err != nil || r.Seq != seq || len(r.Events) != 2 {
				t.Errorf("%s is read back as %+v, %v", text, r, err)
			}
		}
	}
}

func TestANewFieldIsStampedAndItsReaderMustKnowIt(t *testing.T) {
	for _, rest := range []string{
		`"events":[],"new":1`,
		`"events":[{"new":{}}]`,
		`"events":[{"noted":"a"},{"decided":{"gate":"g","new":false}}]`,
		`"events":[{"tried":{"visit":1,"session":{"total":{"new":1}}}}]`,
		`"events":[{"noted":["another","type"]}]`,
	} {
		record := `{"seq":1,` + rest + `}`
		stamped := string(withFormat([]byte(record), false))
		if !strings.HasPrefix(stamped, `{"format":2,"seq":1,`) {
			t.Errorf("got %s, want format 2", stamped)
		}
		for _, text := range []string{record, stamped} {
			body := []byte(strings.TrimSuffix(text, "}"))
			err := new(Journal).applyLine(append(body, seal(body)...), func(machine.Record) error { return nil })
			if err == nil || !strings.HasSuffix(err.Error(), "use a newer loopdesk") || strings.Contains(err.Error(), "damaged") {
				t.Errorf("reading %s gave %v", text, err)
			}
		}
	}
}

func BenchmarkLine(b *testing.B) {
	lines := keptLines(b)
	records := make([]machine.Record, len(lines))
	for i, text := range lines {
		records[i], _ = decode(text)
	}
	b.Run("decode", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = decode(lines[i%len(lines)])
		}
	})
	b.Run("encode", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = encode(records[i%len(records)], 2)
		}
	})
}
