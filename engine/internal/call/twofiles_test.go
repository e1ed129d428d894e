package call

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func newFile(t *testing.T) *os.File {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "file"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestBothFilesHaveEachWriteWhenItReturns(t *testing.T) {
	to := twoFiles{newFile(t), newFile(t)}
	var want []byte
	for i, size := range []int{1, concurrentWriteBytes, concurrentWriteBytes - 1, 3 * concurrentWriteBytes, 7} {
		chunk := bytes.Repeat([]byte{byte('a' + i)}, size)
		if n, err := to.Write(chunk); n != size || err != nil {
			t.Fatalf("wrote %d of %d bytes: %v", n, size, err)
		}
		want = append(want, chunk...)
		for _, file := range []*os.File{to.second, to.first} {
			if got, err := os.ReadFile(file.Name()); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("after write %d a file has %d bytes, which are not the %d written: %v", i, len(got), len(want), err)
			}
		}
	}
}

func TestAFailureOfEitherFileFailsTheWrite(t *testing.T) {
	good, closed := newFile(t), newFile(t)
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	for _, to := range []twoFiles{{good, closed}, {closed, good}} {
		for _, size := range []int{1, concurrentWriteBytes} {
			if _, err := to.Write(make([]byte, size)); !errors.Is(err, os.ErrClosed) {
				t.Errorf("a write of %d bytes gave %v", size, err)
			}
		}
	}
}
