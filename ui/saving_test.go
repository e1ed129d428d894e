package ui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

// holdsUpSaves makes saves in the user's folder wait, as a slow disk does, until release is called.
func (u *user) holdsUpSaves() (release func()) {
	u.t.Helper()
	lock := flock.New(u.dir, flock.SetFlag(os.O_RDONLY))
	must(u.t, lock.Lock())
	return func() { must(u.t, lock.Close()) }
}

func TestTheLaterOfTwoIDEsThatSaveAtOnceAsks(t *testing.T) {
	a := sitDownToEdit(t, "Hello\n").types("#A ").sees("#A name")
	b := sitDownAgain(t, a.dir).types("#B ").sees("#B name")
	a.presses("Ctrl-S")
	b.presses("Ctrl-S")
	a.until("one save and one question", func() bool {
		return a.shows("Saved") && b.shows("Overwrite it") || b.shows("Saved") && a.shows("Overwrite it")
	})
	a.sees("#A name")
	b.sees("#B name")
}

func TestOverwritingAsksAgainAfterAnotherChange(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").opensBrief().types("My ").sees("My Hello").overwritesBrief("Second\n")
	u.presses("Ctrl-S").sees("Overwrite it").overwritesBrief("Third\n")
	release := u.holdsUpSaves()
	u.presses("Down", "Enter").seesNo("Overwrite it")
	release()
	u.sees("Overwrite it").findsOnDisk("brief.md", "Third\n").presses("Down", "Enter").findsOnDisk("brief.md", "My Hello\n")
}

func TestKeysWorkDuringASaveAndQuittingAsksAboutThem(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n")
	release := u.holdsUpSaves()
	u.types("#one").presses("Ctrl-Q").sees("has changes").presses("Enter").types("two ").sees("#onetwo name")
	release()
	u.findsOnDisk("a.loop.yaml", "#one"+briefed).sees("has changes").presses("Enter")
	<-u.ended
	u.findsOnDisk("a.loop.yaml", "#onetwo "+briefed)
}

func TestQuittingWaitsForASave(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").types("#").presses("Ctrl-S", "Ctrl-Q")
	<-u.ended
	u.findsOnDisk("a.loop.yaml", "#"+briefed)
}

func TestSaveAsLeavesAnExistingFileAlone(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").presses("Ctrl-W").sees("new loop")
	must(t, os.WriteFile(filepath.Join(u.dir, "my.loop.yaml"), []byte("theirs"), 0o600))
	u.presses("Ctrl-S").sees("Save as").presses("Enter").sees("choose another").findsOnDisk("my.loop.yaml", "theirs")
}

func TestAFileIsFollowedAfterAFolderAboveItComesBack(t *testing.T) {
	for name, remove := range map[string]func(string) error{
		"deleted": os.RemoveAll,
		"renamed": func(path string) error { return os.Rename(path, path+".old") },
	} {
		t.Run(name, func(t *testing.T) {
			top := folder(t, map[string]string{"x/y/z/a.loop.yaml": briefed, "x/y/z/brief.md": "Hello\n"})
			u := sitDownAgain(t, filepath.Join(top, "x/y/z")).sees("at most 1").opensBrief()
			must(t, remove(filepath.Join(top, "x")))
			u.sees("deleted on disk")
			must(t, os.MkdirAll(u.dir, 0o700))
			u.overwritesBrief("Hello\n").seesNo("deleted on disk").overwritesBrief("Second\n").sees("1 Second")
			must(t, os.RemoveAll(filepath.Join(top, "x")))
			u.sees("deleted on disk").presses("Ctrl-S").findsOnDisk("brief.md", "Second\n")
		})
	}
}

func TestANewReplacementTakesThePlaceOfTheLast(t *testing.T) {
	u := sitDownToEdit(t, "one two three\n").opensBrief()
	u.presses("Ctrl-R").types("one").presses("Tab").types("un").presses("Enter", "Esc")
	u.presses("Ctrl-R").types("two").presses("Tab").types("deux").presses("Alt-a").sees("un deux three")
	u.presses("Tab").types("three").presses("Tab").types("trois").presses("Alt-a").sees("un deux trois")
}
