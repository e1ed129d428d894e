package machine_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func TestEachEndingIsStoredAsTheReleaseStoredIt(t *testing.T) {
	for how, want := range map[machine.Ending]string{
		machine.EndCompleted:          `{"status":"ok"}`,
		machine.EndWithFailures:       `{"status":"completed_with_failures"}`,
		machine.EndFailedStop:         `{"status":"error"}`,
		machine.EndAborted:            `{"status":"aborted"}`,
		machine.EndInterrupted:        `{"status":"aborted","resumable":true}`,
		machine.EndDriverError:        `{"status":"error","resumable":true}`,
		machine.EndCapReached:         `{"status":"max_visits","resumable":true}`,
		machine.EndRateLimited:        `{"status":"rate_limit_exhausted","resumable":true}`,
		machine.EndSupervisorAbort:    `{"status":"supervisor_abort","resumable":true}`,
		machine.EndSupervisorMaxCalls: `{"status":"supervisor_max_calls","resumable":true}`,
		machine.EndSupervisorTimeout:  `{"status":"supervisor_timeout","resumable":true}`,
	} {
		got, err := json.Marshal(machine.Machine{State: machine.NewState()}.Stop(how, "")[0].Ended)
		if err != nil || string(got) != want {
			t.Errorf("ending %d is stored as %s (%v), want %s", how, got, err, want)
		}
	}
}

func TestARefusalCallsOnlyAnAbortedRunAborted(t *testing.T) {
	for how, want := range map[machine.Ending]string{
		machine.EndInterrupted: "the run has stopped; resume it first",
		machine.EndCapReached:  "the run has stopped (max_visits); resume it first",
		machine.EndAborted:     "the run has ended (aborted)",
	} {
		m := machine.Machine{State: machine.NewState()}
		if err := machine.Apply(m.State, time.Time{}, m.Stop(how, "")); err != nil {
			t.Fatal(err)
		}
		if _, err := m.Answer(nil); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
