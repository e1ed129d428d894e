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

func TestTheNamesInAConditionAreColoured(t *testing.T) {
	for line, want := range map[string]string{
		`  test: "nodes.a-b.json.n > 1 && inputs.m != 'a nodes.c.x'"`: "nodes.a-b.json.n inputs.m",
		`  when: inputs.m == 'see nodes.c.x' || env.CI != ''`:         "inputs.m env.CI",
		`  a: { type: if, test: inputs.ok, label: inputs.m }`:         "inputs.ok",
		`  test: { type: command, cmd: cat inputs.txt }`:              "",
	} {
		var got []string
		for _, token := range New(line, YAML).Tokens(0) {
			if token.Role == "placeholder" {
				got = append(got, line[token.Start:token.End])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %s", line, got)
		}
	}
}

func TestACommandIsColouredAsShell(t *testing.T) {
	for text, want := range map[string]string{
		`cmd: A=1; make -j 2 $T {{inputs.x}} | tee 'a b' # why`: `key=cmd punctuation=: punctuation=; keyword=make number=$T placeholder={{inputs.x}} punctuation=| keyword=tee string='a b' comment=# why`,
		`cmd: "echo \"$A {{b}}\" && ls"`:                        `key=cmd punctuation=: string=" keyword=echo string=\" number=$A string=  placeholder={{b}} string=\" punctuation=&& keyword=ls string="`,
		`cmd: 'echo ''a; b'''`:                                  `key=cmd punctuation=: string=' keyword=echo string=''a; b'' string='`,
		`{ cmd: cat {{f}}, next: ls }`:                          `punctuation={ key=cmd punctuation=: keyword=cat placeholder={{f}} punctuation=, key=next punctuation=: punctuation=}`,
		"- cmd: |\n    if test {{a}}; then b: 日; fi # c":        `keyword=if keyword=test placeholder={{a}} punctuation=; keyword=then keyword=b punctuation=; keyword=fi comment=# c`,
		"cmd: |\n  ls\nprompt: |\n  cmd: ls":                    `string=  cmd: ls`,
		"cmd:":                                                  `key=cmd punctuation=:`,
	} {
		b := New(text, YAML)
		var got []string
		for _, token := range b.Tokens(b.Len() - 1) {
			got = append(got, token.Role+"="+b.Line(b.Len() - 1)[token.Start:token.End])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %s", text, got)
		}
	}
}
