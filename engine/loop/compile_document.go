package loop

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

const maxFileNameLength = 240

// documents compiles the artifacts and questions, whose files share the run folder with the engine's.
// onAnswer is the dialect's name for the answer check.
func (c *compiler) documents(onAnswer string) {
	c.checkJSONArtifactNames()
	claims := fileClaims{}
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

// claimFile validates a file name and records it. It reports an error if an earlier claim can produce the same
// name.
func (c *compiler) claimFile(claims fileClaims, name *tree.Value, counter, owner string) {
	at, sample := c.span(name.Range), strings.ReplaceAll(name.Text, counter, "1")
	pattern := strings.ToLower(strings.ReplaceAll(name.Text, counter, string(numberMark)))
	if strings.ContainsAny(sample, "{}") {
		c.failUnlessJSON(codeBadFileName, at, fmt.Sprintf("%q has an unknown variable in braces", name.Text), "the only variable here is "+counter)
	}
	switch use := c.ownFileUse(pattern); {
	case strings.ContainsAny(sample, `/\`) || sample == "." || sample == "..":
		c.fail(codeBadFileName, at, fmt.Sprintf("%q has a folder in it", name.Text), "give only a file name: documents are stored in the run folder")
	case strings.Contains(sample, "..") && c.strictJSON():
		c.fail(codeBadFileName, at, fmt.Sprintf("%q has two dots in a row", name.Text), "remove one: the JSON dialect does not allow them")
	case strings.ContainsFunc(sample, unicode.IsControl) || len(name.Text) > maxFileNameLength:
		c.fail(codeBadFileName, at, "this cannot be the name of a file", fmt.Sprintf("use one line of at most %d bytes", maxFileNameLength))
	case use != "":
		c.reportOwnFile(name, use)
	default:
		mine := fileClaim{pattern, owner, at}
		if other, taken := claims.add(mine); taken {
			c.fail(codeFileCollision, at, fmt.Sprintf("%s can have the same file as %s", owner, other.owner), "give each a name of its own").
				note(other.span, "the other is here")
		}
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// checkFreezes checks that each frozen artifact is a single file, and that only one gate freezes it.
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
