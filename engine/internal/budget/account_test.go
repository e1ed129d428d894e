package budget

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestTimeStandsStillWhileACallWaitsForAPerson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMeter()
		m.Update(loop.Limits{Duration: time.Minute}, machine.NewState(), nil)
		began, stopped := time.Now(), make(chan time.Duration, 2)
		a := m.Open(Agent, 0, func() { stopped <- time.Since(began) })
		time.Sleep(time.Second)
		first, second := a.Pause(), a.Pause()
		time.Sleep(time.Hour)
		first()
		time.Sleep(time.Hour)
		second()
		if got := <-stopped; got != 2*time.Hour+time.Minute {
			t.Errorf("the call was ended after %s", got)
		}
		if elapsed, cut := a.End(); elapsed != time.Minute || cut != OutOfTime || a.Paused() != 2*time.Hour {
			t.Errorf("got %s, %v and a pause of %s", elapsed, cut, a.Paused())
		}
	})
}
