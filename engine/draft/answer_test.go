package draft

import (
	"slices"
	"strings"
	"testing"
)

func TestAnswersAreReadAsModelsWriteThem(t *testing.T) {
	const loop = "name: a\nentry: b\nnodes:\n  b:\n    prompt: |\n      ```\n      code\n      ```\n"
	for name, c := range map[string]struct {
		text string
		want block
	}{
		"as asked":                {"Hello.\n\nFILE: a.loop.yaml\n```yaml\n" + loop + "```\n", block{"a.loop.yaml", loop}},
		"with CRLF":               {strings.ReplaceAll("FILE: a.loop.yaml\n```yaml\n"+loop+"```", "\n", "\r\n"), block{"a.loop.yaml", loop}},
		"in bold":                 {"**File: `a.loop.yaml`**\n\n```yaml\n" + loop + "```\n", block{"a.loop.yaml", loop}},
		"under a heading":         {"### a.loop.yaml\n~~~\n" + loop + "~~~\n", block{"a.loop.yaml", loop}},
		"named on the fence":      {"```yaml title=\"a.loop.yaml\"\n" + loop + "```\n", block{"a.loop.yaml", loop}},
		"with no name":            {"Here it is:\n```yaml\n" + loop + "```\nRun it:\n```sh\nloopdesk run a\n```\n", block{"", loop}},
		"with no fence":           {"name: a\nentry: b\nnodes: {}", block{"", "name: a\nentry: b\nnodes: {}\n"}},
		"indented in a list":      {"  FILE: p.md\n  ```\n  a\n    b\n  ```\n", block{"p.md", "a\n  b\n"}},
		"in a longer fence":       {"FILE: p.md\n````\na\n```\nb\n```\n````\n", block{"p.md", "a\n```\nb\n```\n"}},
		"with a fence of its own": {"FILE: p.md\n```md\na\n```go\nb\n```\nc\n```\n", block{"p.md", "a\n```go\nb\n```\nc\n"}},
	} {
		if got := readAnswer(c.text); !slices.Equal(got.blocks, []block{c.want}) || got.cutOff {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	if got := readAnswer("FILE: a.loop.yaml\n```yaml\n" + loop); !got.cutOff || got.blocks != nil {
		t.Errorf("a file that is cut off gave %+v", got)
	}
}
