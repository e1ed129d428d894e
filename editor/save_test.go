package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func openNew(t *testing.T, text string) *Buffer {
	t.Helper()
	b := New(text, Plain)
	must(t, b.SaveAs(filepath.Join(t.TempDir(), "file")))
	return b
}

func wantOnDisk(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Fatalf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestOnlyOneOfSimultaneousSavesWrites(t *testing.T) {
	for round := range 20 {
		first := openNew(t, "old")
		path := first.Path()
		if round%2 == 1 {
			must(t, os.Remove(path))
		}
		var group sync.WaitGroup
		buffers, written := make([]Buffer, 4), make([]bool, 4)
		for i := range buffers {
			b := &buffers[i]
			*b = *New(fmt.Sprint("text ", i), Plain)
			b.file = first.file
			save := b.PrepareSave(path, Disk{})
			group.Go(func() {
				disk, err := save()
				written[i] = err == nil && b.FinishSave(disk)
			})
		}
		group.Wait()
		winners := 0
		for i, won := range written {
			if won {
				winners++
				wantOnDisk(t, path, buffers[i].Text())
			}
		}
		if files, _ := os.ReadDir(filepath.Dir(path)); winners != 1 || len(files) != 1 {
			t.Fatalf("%d saves wrote, and left %v", winners, files)
		}
	}
}

func TestOverwritingCoversOnlyTheTextThatWasFound(t *testing.T) {
	b := openNew(t, "mine")
	var found Disk
	for _, theirs := range []string{"second", "third"} {
		must(t, os.WriteFile(b.Path(), []byte(theirs), 0o600))
		var err error
		found, err = b.PrepareSave(b.Path(), found)()
		must(t, err)
		wantOnDisk(t, b.Path(), theirs)
	}
	_, err := b.PrepareSave(b.Path(), found)()
	must(t, err)
	wantOnDisk(t, b.Path(), "mine")
}

func TestTextTypedDuringASaveStaysUnsaved(t *testing.T) {
	b := openNew(t, "")
	b.Type('a')
	save := b.PrepareSave(b.Path(), Disk{})
	b.Type('b')
	disk, err := save()
	must(t, err)
	if !b.FinishSave(disk) || !b.Dirty() {
		t.Error("the later text counts as saved")
	}
	wantOnDisk(t, b.Path(), "a")
	b.Undo()
	if b.Dirty() || b.Text() != "a" {
		t.Errorf("undo gave %q, dirty %v", b.Text(), b.Dirty())
	}
}
