package loop

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// number marks the place of {attempt} or {n} in a claim's pattern.
const number = '\x00'

const longestFileName = 200

// claim is the file names that an artifact, or the questions, can have.
type claim struct {
	pattern string // in lower case, since some file systems ignore case
	owner   string
	span    Span
}

// documents compiles the artifacts and questions, whose files share the run folder with the engine's.
// onAnswer is the dialect's name for the answer check.
func (c *compiler) documents(onAnswer string) {
	claims := map[string][]claim{}
	if name := c.root.Get("questions").Get("file"); name.String() != "" {
		c.loop.Questions = &Questions{File: name.Text, OnAnswer: c.check(c.root.Get("questions").Get(onAnswer))}
		if strings.Count(name.Text, "{n}") != 1 {
			c.fail(codeBadFileName, c.span(name.Range), "the questions' file name must hold {n} once", `use a name such as "Q-{n}.md"`)
		} else {
			c.claimFile(claims, name, "{n}", "the questions")
		}
	}
	for _, p := range c.root.Get("artifacts").Entries() {
		name := p.Value.Get("file")
		a := &Artifact{Name: p.Key.Text, File: name.String(), Guard: c.check(p.Value.Get("guard")), Span: c.span(p.Key.Range)}
		c.loop.Artifacts = append(c.loop.Artifacts, a)
		if a.File != "" {
			c.claimFile(claims, name, "{attempt}", "the artifact "+a.Name)
		}
	}
}

// claimFile checks a file name, and that no earlier claim can give the same one.
func (c *compiler) claimFile(claims map[string][]claim, name *tree.Value, counter, owner string) {
	at, sample := c.span(name.Range), strings.ReplaceAll(name.Text, counter, "1")
	switch {
	case strings.ContainsAny(sample, `/\`):
		c.fail(codeBadFileName, at, fmt.Sprintf("%q has a folder in it", name.Text), "give only a file name: documents lie in the run folder")
	case strings.ContainsAny(sample, "{}"):
		c.fail(codeBadFileName, at, fmt.Sprintf("%q has braces that stand for nothing", name.Text), "the only variable here is "+counter)
	case strings.ContainsFunc(sample, unicode.IsControl) || len(name.Text) > longestFileName:
		c.fail(codeBadFileName, at, "this cannot be the name of a file", fmt.Sprintf("use one line of at most %d bytes", longestFileName))
	case engineFile(strings.ToLower(sample)):
		c.fail(codeFileCollision, at, fmt.Sprintf("the name %q is kept for the run's own files", name.Text), "choose another name, such as report.md")
	default:
		mine := claim{strings.ToLower(strings.ReplaceAll(name.Text, counter, string(number))), owner, at}
		// Only names that are the same apart from their digits can collide.
		group := strings.Join(strings.FieldsFunc(mine.pattern, func(r rune) bool { return r == number || digit(r) }), "/")
		for _, other := range claims[group] {
			if overlap(mine.pattern, other.pattern) {
				c.fail(codeFileCollision, at, fmt.Sprintf("%s can have the same file as %s", owner, other.owner), "give each a name of its own").
					note(other.span, "the other is here")
				return
			}
		}
		claims[group] = append(claims[group], mine)
	}
}

func digit(r rune) bool { return '0' <= r && r <= '9' }

// engineFile reports whether the engine may use that name in a run folder.
func engineFile(name string) bool {
	fixed := []string{"events.ndjson", "run.json", "state.json", "summary.json", "trace.ndjson", "trace.json", "supervisor", "rate-limits", "live", "out", "edits"}
	if strings.HasPrefix(name, ".") || slices.Contains(fixed, name) {
		return true
	}
	index, rest, _ := strings.Cut(name, "-")
	node, extension, _ := strings.Cut(rest, ".")
	return index != "" && strings.TrimFunc(index, digit) == "" && validName(node) &&
		slices.Contains([]string{"log", "stdout", "stderr", "prompt", "raw"}, extension)
}

// overlap reports whether some name fits both patterns, where a number is one or more digits.
func overlap(a, b string) bool {
	if !strings.ContainsRune(a, number) && !strings.ContainsRune(b, number) {
		return a == b
	}
	tried := map[[2]int]bool{}
	var fits func(i, j int) bool
	fits = func(i, j int) bool {
		if i == len(a) || j == len(b) {
			return i == len(a) && j == len(b)
		}
		x, y := rune(a[i]), rune(b[j])
		same := x == y || x == number && digit(y) || y == number && digit(x)
		if !same || tried[[2]int{i, j}] {
			return false
		}
		tried[[2]int{i, j}] = true
		return fits(i+1, j+1) || x == number && fits(i, j+1) || y == number && fits(i+1, j)
	}
	return fits(0, 0)
}

// checkFreezes sees that each frozen artifact is one file, with one gate to answer for it.
func (c *compiler) checkFreezes(nodes []tree.Pair) {
	perAttempt, frozenAt := map[string]bool{}, map[string]Span{}
	for _, a := range c.loop.Artifacts {
		perAttempt[a.Name] = a.PerAttempt()
	}
	for _, p := range nodes {
		if c.loop.Node(p.Key.Text).Kind != Gate {
			continue
		}
		for _, name := range p.Value.Get("freezes").Elements() {
			at := c.span(name.Range)
			switch first, frozen := frozenAt[name.Text]; {
			case !c.names[artifactNames].has[name.Text]:
			case perAttempt[name.Text]:
				c.fail(codeBadFreeze, at, name.Text+" has a file for each attempt, so it cannot be frozen", "take {attempt} out of its file name, or do not freeze it")
			case frozen:
				c.fail(codeBadFreeze, at, name.Text+" is frozen twice", "let one gate freeze it, once").note(first, "it is first frozen here")
			default:
				frozenAt[name.Text] = at
			}
		}
	}
}
