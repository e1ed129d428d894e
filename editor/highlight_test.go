package editor

import (
	"strings"
	"testing"
)

func TestJSONColours(t *testing.T) {
	for line, want := range map[string]string{
		`  "*.é": { "ask": "a#1" },`: `key="*.é" punctuation=: punctuation={ key="ask" punctuation=: string="a#1" punctuation=} punctuation=,`,
		`"a\": b", -1.5e3 true null`: `string="a\": b" punctuation=, number=-1.5e3 keyword=true keyword=null`,
		`"file" : "Q-{n}.md`:         `key="file" punctuation=: string="Q-{n}.md`,
	} {
		var got []string
		for _, token := range New(line, LanguageOf("a.loop.JSON")).Tokens(0) {
			got = append(got, token.Role+"="+line[token.Start:token.End])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %s", line, got)
		}
	}
}
