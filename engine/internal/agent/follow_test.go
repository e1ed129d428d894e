package agent

import (
	"runtime"
	"testing"
)

type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

func TestAGigabyteOfOutputReachesTheLogInFlatMemory(t *testing.T) {
	// The output is one hole in its file, so that the test fills no disk.
	c := standIn(t, "mine", ", prompt_via: stdin", "dd if=/dev/null of=stdout bs=1024 seek=1048576 2>/dev/null")
	var logged counter
	c.Log = &logged
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Run(t.Context(), c)
	runtime.ReadMemStats(&after)
	must(t, err)
	if allocated := after.TotalAlloc - before.TotalAlloc; logged != 1<<30 || allocated > 128<<20 {
		t.Errorf("%d bytes were logged and %d allocated", logged, allocated)
	}
}
