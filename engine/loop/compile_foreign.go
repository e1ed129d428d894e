package loop

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// foreignPattern finds the tags and filters of other template languages, and Markdown code, in which they are only quoted.
var foreignPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s:```.*?```)|`[^`\n]*`|" + `\{%[^\n]*?%\}|\{\{ *[\w.-]+\?? *\|[^\n{}]*\}\}`)
})

// checkForeignTemplate warns about the first tag and the first filter in a text for an agent, which would get them as they stand.
func (c *compiler) checkForeignTemplate(in file, v *tree.Value) {
	if !v.Is(tree.Scalar) || !strings.Contains(v.Text, "{%") && !strings.Contains(v.Text, "|") {
		return
	}
	cures := map[string]string{
		"{%": "decide with an if node, and give each case a prompt of its own; put it in backticks if it is meant as text",
		"{{": "remove the filter: {{NAME?}} allows a missing value; put it in backticks if it is meant as text",
	}
	for _, text := range foreignPattern().FindAllString(v.Text, -1) {
		if cures[text[:2]] == "" {
			continue
		}
		at, found := in.src.Find(text, v.Inner)
		if !found {
			at = v.Range
		}
		c.warn(codeForeignTemplate, in.span(at), fmt.Sprintf("%.60s is no placeholder, so the agent gets it as it stands", text), cures[text[:2]])
		delete(cures, text[:2])
	}
}
