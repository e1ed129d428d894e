package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// use reads a journal, appends a record for each warning, and returns all of its warnings.
func use(folder store.Folder, add ...string) ([]string, error) {
	j, err := folder.OpenJournal(os.O_RDWR)
	if err != nil {
		return nil, err
	}
	var all []string
	err = j.Read(func(r machine.Record) error {
		all = append(all, r.Events[0].Warned)
		return nil
	})
	for i := 0; i < len(add) && err == nil; i++ {
		err = j.Append(machine.Record{Events: []machine.Event{{Warned: add[i]}}})
	}
	return append(all, add...), errors.Join(err, j.Close())
}

func journal(t *testing.T) (store.Folder, []byte) {
	t.Helper()
	folder := store.Folder(filepath.Join(t.TempDir(), "run"))
	must(t, folder.Create())
	_, err := use(folder, "one", "two", "three")
	must(t, err)
	data, err := os.ReadFile(folder.JournalPath())
	must(t, err)
	return folder, data
}

func TestAJournalCutAtEveryByteOfItsLastRecordOpens(t *testing.T) {
	folder, data := journal(t)
	last := bytes.LastIndexByte(data[:len(data)-1], '\n') + 1
	for cut := last; cut < len(data); cut++ {
		must(t, os.WriteFile(folder.JournalPath(), data[:cut], 0o600))
		_, err := use(folder, "4")
		must(t, err)
		got, err := use(folder)
		must(t, err)
		if want := []string{"one", "two", "4"}; !slices.Equal(got, want) {
			t.Fatalf("cut at %d: got %q, want %q", cut, got, want)
		}
	}
}

func TestUnwrittenBlocksInTheLastRecordAreATear(t *testing.T) {
	folder, data := journal(t)
	clear(data[len(data)-30 : len(data)-10])
	must(t, os.WriteFile(folder.JournalPath(), data, 0o600))
	if got, err := use(folder); err != nil || len(got) != 2 {
		t.Fatalf("got %q, %v; want the first two records", got, err)
	}
}

func TestDamageIsRefusedAndLeftAlone(t *testing.T) {
	folder, data := journal(t)
	lines := strings.SplitAfter(string(data), "\n")
	for name, c := range map[string]struct{ text, want string }{
		"a changed word":   {strings.Replace(string(data), "two", "too", 1), ":2: the journal is damaged: its checksum"},
		"a cut record":     {lines[0] + lines[1][:20] + "\n" + lines[2], ":2: the journal is damaged: it is not a record"},
		"a missing record": {lines[0] + lines[2], "record 3 where record 2 should be"},
		"a newer format":   {strings.Replace(string(data), `"format":1`, `"format":3`, 1), "in format 3, and this loopdesk reads up to format 2"},
		"a changed key":    {strings.Replace(string(data), `"warned":"two"`, `"wormed":"two"`, 1), ":2: the journal is damaged: its checksum"},
		"joined records":   {lines[0] + strings.TrimSpace(lines[1]) + lines[2], ":2: the journal is damaged: it is not a record"},
	} {
		must(t, os.WriteFile(folder.JournalPath(), []byte(c.text), 0o600))
		if _, err := use(folder, "4"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		if after, _ := os.ReadFile(folder.JournalPath()); string(after) != c.text {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

func TestOnlyTheOwnerCanReadARun(t *testing.T) {
	folder, _ := journal(t)
	info, err := os.Stat(string(folder))
	must(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the folder's mode is %v", info.Mode())
	}
}

func TestLocksExclude(t *testing.T) {
	folder, _ := journal(t)
	for _, take := range []func() (store.Lock, error){folder.LockDrive, folder.LockCommand} {
		lock, err := take()
		must(t, err)
		if _, err := take(); !errors.Is(err, store.ErrHeld) {
			t.Errorf("a second lock gave %v", err)
		}
		lock.Release()
	}
	if folder.Driven() {
		t.Error("the run counts as driven after its driver left")
	}
}
