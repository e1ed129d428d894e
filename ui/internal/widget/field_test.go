package widget

import (
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestDeletingPreselectedTextRemovesAllOfIt(t *testing.T) {
	for _, key := range []tcell.Key{tcell.KeyBackspace, tcell.KeyBackspace2, tcell.KeyDelete} {
		f := NewField()
		f.SetText("earlier")
		f.Preselected = true
		if changed := f.Key(tcell.NewEventKey(key, 0, tcell.ModNone)); !changed || f.Text() != "" {
			t.Errorf("key %d leaves %q, and reports changed = %t", key, f.Text(), changed)
		}
	}
}
