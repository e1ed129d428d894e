package call

import (
	"cmp"
	"os"
)

// concurrentWriteBytes is the size from which a write takes much longer than handing it to another thread.
const concurrentWriteBytes = 128 << 10

// twoFiles writes the same bytes to two files. Write returns once both have them, so nothing waits in memory.
type twoFiles struct{ first, second *os.File }

func (t twoFiles) Write(p []byte) (int, error) {
	if len(p) < concurrentWriteBytes {
		if n, err := t.first.Write(p); err != nil {
			return n, err
		}
		return t.second.Write(p)
	}
	secondErr := make(chan error, 1)
	go func() {
		_, err := t.second.Write(p)
		secondErr <- err
	}()
	n, err := t.first.Write(p)
	return n, cmp.Or(err, <-secondErr)
}
