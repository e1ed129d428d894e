package layout

import "testing"

func TestAStatusThatIsTooWideLosesWholeWords(t *testing.T) {
	for width, want := range map[int]string{17: "3× 2/3 rehearsing", 14: "3× 2/3", 3: "3×"} {
		if got := fitWords("3× 2/3 rehearsing", width); got != want {
			t.Errorf("in %d cells it is %q, want %q", width, got, want)
		}
	}
}
