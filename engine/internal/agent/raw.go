package agent

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// KeepRaw moves the stream of an earlier attempt aside, if there is one: 3-fix.raw becomes 3-fix.1.raw, then 3-fix.2.raw.
func KeepRaw(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for attempt := 1; ; attempt++ {
		kept := fmt.Sprintf("%s.%d.raw", strings.TrimSuffix(path, ".raw"), attempt)
		if _, err := os.Lstat(kept); err != nil {
			return os.Rename(path, kept)
		}
	}
}

// openRaw makes the file for a new attempt's stream.
func openRaw(path string) (*os.File, error) {
	if err := KeepRaw(path); err != nil {
		return nil, err
	}
	return store.Open(path, os.O_TRUNC)
}

// Recover works out the result of a call whose driver was killed, from the files that its program wrote.
// Exit is zero only if the stream shows that the turn succeeded. The final answer is then written to Stdout.
func Recover(c Call) (Result, error) {
	c.Log = io.Discard
	result := Result{Exit: exitStopped, Session: c.Session, Usage: machine.Usage{CostUnknown: true, Incomplete: true}}
	s := newStream(c)
	if s == nil {
		if m := newMeter(c); m != nil {
			if err := readLines(c.Stdout.Name(), m.readLine); err != nil {
				return result, err
			}
			m.fillResult(c, &result, true)
		}
		return result, readTextOutput(c, c.Stdout.Name(), true, &result)
	}
	if err := readLines(c.RawPath, s.readStdoutLine); err != nil {
		return result, err
	}
	if err := truncate(c.Stdout); err != nil {
		return result, err
	}
	if s.succeeded {
		result.Exit = 0
	}
	return result, errors.Join(s.fillResult(c, &result, true), readTextOutput(c, c.RawPath, false, &result))
}

// readLines calls onLine with each line of a file.
func readLines(path string, onLine func([]byte)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	lines := &lineWriter{onLine: onLine}
	_, err = io.Copy(lines, file)
	lines.flush()
	return errors.Join(err, file.Close())
}
