package loop

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// visitFilePattern matches the pattern of a fileClaim that has the form INDEX-NODE.EXTENSION. Its group is the node.
var visitFilePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[1-9\x00][0-9\x00]*-([^.]+)\.(?:log|stdout|stderr|prompt|transcript|raw|[0-9\x00]+\.raw)$`)
})

// nodeRunesInFileName is how much of a node's id the name of a visit's file holds.
const nodeRunesInFileName = 50

// ownFileUse says what the engine keeps in a run folder under a name that matches the pattern of a fileClaim.
// It returns "" if the name is free.
func (c *compiler) ownFileUse(pattern string) string {
	switch pattern {
	case "events.ndjson":
		return "its journal"
	case "run.json":
		return "a view of its state"
	case "trace.ndjson":
		return "its trace"
	case "state.json", "summary.json", "trace.json":
		if !c.isJSON() { // In the JSON dialect, the artifact takes the place of the view.
			return "a view of its state"
		}
	case ".store":
		return "its copies of files"
	case ".drive.lock":
		return "its lock"
	case ".driver.log", ".setup.log", "live":
		return "logs"
	case "rate-limits":
		return "the records of rate limits"
	case "out":
		return "long messages"
	case "edits":
		return "edited prompts"
	case "supervisor":
		if c.root.Get("supervisor") != nil {
			return "the supervisor's records"
		}
	}
	if match := visitFilePattern().FindStringSubmatch(pattern); match != nil {
		nodes := c.names[nodeNames].list
		if i := slices.IndexFunc(nodes, func(id string) bool { return patternsOverlap(match[1], nodeInFileName(id)) }); i >= 0 {
			return "a visit of " + nodes[i]
		}
	}
	return ""
}

func nodeInFileName(id string) string {
	runes := []rune(id)
	return strings.ToLower(string(runes[:min(len(runes), nodeRunesInFileName)]))
}

func (c *compiler) reportOwnFile(name *tree.Value, use string) {
	c.fail(codeFileCollision, c.span(name.Range), fmt.Sprintf("%q collides with a name that the run folder uses for %s", name.Text, use), "choose another name, such as report.md")
}

// checkChangesFolder refuses an artifact that would take the place of the folder of diffs. Only a loop that reads
// {{changes}} has that folder.
func (c *compiler) checkChangesFolder() {
	for _, p := range c.root.Get("artifacts").Entries() {
		if name := p.Value.Get("file"); strings.EqualFold(name.String(), "changes") && c.loop.ReadsChanges() {
			c.reportOwnFile(name, "the diffs of {{changes}}")
		}
	}
}
