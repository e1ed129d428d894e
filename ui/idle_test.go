package ui

import (
	"testing"
	"time"
)

// The IDE's slowest clock ticks each second, so a longer stillness shows that none runs.
func TestNoFrameIsDrawnWhileNothingHappens(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": gated("a")}))
	stillness := func() {
		t.Helper()
		frames, since := -1, time.Now()
		u.until("the drawing to stop", func() bool {
			if now := u.framesDrawn(); now != frames {
				frames, since = now, time.Now()
			}
			return time.Since(since) > 1200*time.Millisecond
		})
	}
	stillness()
	u.presses("F5").sees("Approve")
	stillness()
}
