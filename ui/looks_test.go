package ui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
)

// ownConfig gives the test an empty config folder, and returns what writes a theme there.
func ownConfig(t *testing.T) (write func(name, text string)) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("NO_COLOR", "")
	dir := string(themes.UserFolder())
	return func(name, text string) {
		must(t, os.MkdirAll(dir, 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name+".yaml"), []byte(text), 0o600))
	}
}

// seesBrandIn waits for the colours of the name in the header.
func (u *user) seesBrandIn(ink, ground string) *user {
	u.t.Helper()
	return u.until(ink+" on "+ground, func() bool {
		_, style, _ := u.screen.Get(1, 0)
		fg, bg, _ := style.Decompose()
		return fg == tcell.GetColor(ink) && bg == tcell.GetColor(ground)
	})
}

func TestAUsersThemeReloadsAndSurvivesAMistake(t *testing.T) {
	write := ownConfig(t)
	u := sitDown(t, t.TempDir()).seesBrandIn("#6cb6ff", "#14161c")
	write("mine", "base: light\naccent: red")
	write("dark", "accent: lime")
	u.seesBrandIn("lime", "#14161c").chooses("Theme: mine").seesBrandIn("red", "#fbfbf9").sees("Take the tour")
	write("mine", "base: light\naccent: rde bold")
	u.sees("2:9:", `"rde"`).seesBrandIn("red", "#fbfbf9")
	write("mine", "base: light\ntext: black\naccent: navy")
	u.seesBrandIn("navy", "#fbfbf9").seesNo("rde")

	sitDown(t, t.TempDir()).seesBrandIn("navy", "#fbfbf9")
	sitDownWith(t, Options{Path: t.TempDir(), Theme: "high-contrast"}, 80, 24).seesBrandIn("#ffff00", "#000000")
	write("mine", "acent: red")
	sitDown(t, t.TempDir()).sees(`"acent"`).seesBrandIn("#6cb6ff", "#14161c")
}

func TestNoColorHoldsForAUsersTheme(t *testing.T) {
	ownConfig(t)("dark", "accent: lime")
	t.Setenv("NO_COLOR", "1")
	sitDown(t, t.TempDir()).sees("▌ ▶ Take the tour").seesBrandIn("default", "default").presses("Esc").sees("▸ Loop")
}
