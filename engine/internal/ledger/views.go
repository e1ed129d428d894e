package ledger

import "os"

// CheckViews has the next Commit write the views if they are older than the
// journal, as they are when a writer was killed between the two.
func (l *Ledger) CheckViews() {
	journal, err := os.Stat(l.Folder.JournalPath())
	if err != nil {
		return
	}
	for _, name := range []string{"run.json", "state.json", "summary.json"} {
		if info, err := os.Stat(l.Folder.Path(name)); err != nil || !info.ModTime().After(journal.ModTime()) {
			l.viewsStale = true
		}
	}
}
