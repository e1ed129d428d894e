package diffview

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// extent is a range of bytes in a line.
type extent struct{ from, to int }

// changeAt returns the number of removed lines at the start of lines, and of the added lines that follow them.
func changeAt(lines []line) (removed, added int) {
	for removed < len(lines) && lines[removed].op == gitdiff.OpDelete {
		removed++
	}
	for removed+added < len(lines) && lines[removed+added].op == gitdiff.OpAdd {
		added++
	}
	return removed, added
}

// pairLines gives each removed line the added line that replaces it.
func pairLines(lines []line) {
	for at := 0; at < len(lines); {
		removed, added := changeAt(lines[at:])
		pairChange(lines[at:at+removed], lines[at+removed:at+removed+added])
		at += max(removed+added, 1)
	}
}

// pairChange pairs lines in order. Where one side has more lines, it skips those that resemble the other side least.
func pairChange(removed, added []line) {
	const lookAhead = 8
	for r, a := 0, 0; r < len(removed) && a < len(added); r, a = r+1, a+1 {
		spare := len(added) - a - (len(removed) - r)
		bestR, bestA, best := r, a, -1
		for skip := range min(max(spare, -spare), lookAhead) + 1 {
			tryR, tryA := r, a+skip
			if spare < 0 {
				tryR, tryA = r+skip, a
			}
			if score := sharedEnds(removed[tryR].text, added[tryA].text); score > best {
				bestR, bestA, best = tryR, tryA, score
			}
		}
		r, a = bestR, bestA
		removed[r].partner = len(removed) - r + a
		added[a].partner = -removed[r].partner
	}
}

// sharedEnds counts the bytes that two lines share at their starts and ends, without their indentation.
func sharedEnds(a, b string) int {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	most, start, end := min(len(a), len(b)), 0, 0
	for start < most && a[start] == b[start] {
		start++
	}
	for start+end < most && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}

// changedWords returns the parts of a line that its partner lacks. There are none if it has no partner, or if the two
// have so little in common that marking words would not help.
func changedWords(lines []line, index int) (changed []extent) {
	l, other := &lines[index], &lines[index+lines[index].partner]
	if l.partner == 0 || max(len(l.text), len(other.text)) > pieceSize {
		return nil
	}
	before, after := l, other
	if l.op == gitdiff.OpAdd {
		before, after = other, l
	}
	oldWords, oldStarts := splitWords(before.text)
	newWords, newStarts := splitWords(after.text)
	kept := len(strings.TrimSpace(before.text))
	for _, d := range lcs.DiffLines(oldWords, newWords) {
		e := extent{oldStarts[d.Start], oldStarts[d.End]}
		kept -= len(strings.TrimSpace(before.text[e.from:e.to]))
		if l == after {
			e = extent{newStarts[d.ReplStart], newStarts[d.ReplEnd]}
		}
		switch last := len(changed) - 1; {
		case e.from == e.to:
		case last >= 0 && strings.TrimSpace(l.text[changed[last].to:e.from]) == "":
			changed[last].to = e.to
		default:
			changed = append(changed, e)
		}
	}
	if 5*kept < len(strings.TrimSpace(before.text))+len(strings.TrimSpace(after.text)) {
		return nil
	}
	return changed
}

// splitWords splits text into words and single other characters. It also returns where each starts, and then the length of text.
func splitWords(text string) (words []string, starts []int) {
	inWord := false
	for at, r := range text {
		letter := r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if at > 0 && unicode.IsMark(r) {
			continue
		}
		if !letter || !inWord {
			starts = append(starts, at)
		}
		inWord = letter
	}
	starts = append(starts, len(text))
	for i := range len(starts) - 1 {
		words = append(words, text[starts[i]:starts[i+1]])
	}
	return words, starts
}

// lower is like strings.ToLower, but every character keeps its offset.
func lower(text string) string {
	lowered := []byte(text)
	for at, r := range text {
		if small := unicode.ToLower(r); small != r && utf8.RuneLen(small) == utf8.RuneLen(r) {
			utf8.EncodeRune(lowered[at:], small)
		}
	}
	return string(lowered)
}
