package outline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const repository = "../../../.."

type sample struct{ Name, Text string }

// treeValue is a value as the engine's reader gives it. Its offsets count runes, and its kinds are in the same order.
type treeValue struct {
	Start, End int
	Kind       Kind
	Text       string
	Items      []*treeValue
	Pairs      []struct{ Key, Value *treeValue }
}

// readByEngine runs the engine's reader in another process, because this package may not import it.
func readByEngine(t *testing.T, samples []sample) (trees []*treeValue) {
	t.Helper()
	input, err := json.Marshal(samples)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", "run", "./engine/internal/tree/testdata/dump")
	cmd.Dir, cmd.Stdin, cmd.Stderr = repository, bytes.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &trees)
	}
	if err != nil {
		t.Fatal(err)
	}
	return trees
}

// loopsOfRepository returns the loop files, and those inside command transcripts and the manual.
func loopsOfRepository(t *testing.T) (samples []sample) {
	t.Helper()
	embedded := regexp.MustCompile("(?m)^(?:-- \\S+\\.(yaml|json) --|```(yaml|json))\n((?:(?:[^-`\n].*|-[^-].*)?\n)*)")
	files := os.DirFS(repository)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if entry != nil && entry.IsDir() && len(entry.Name()) > 1 && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		ext := filepath.Ext(path)
		isLoop := ext == ".yaml" || strings.HasSuffix(path, ".loop.json")
		if err != nil || !isLoop && !slices.Contains([]string{".txtar", ".txt", ".md"}, ext) {
			return err
		}
		text, err := fs.ReadFile(files, path)
		if isLoop {
			samples = append(samples, sample{path, string(text)})
		}
		for _, m := range embedded.FindAllStringSubmatch(string(text), -1) {
			samples = append(samples, sample{path + "." + m[1] + m[2], m[3]})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

// generator writes random YAML.
type generator struct {
	*rand.Rand
	anchors []string
}

func (g *generator) pick(from ...string) string { return from[g.IntN(len(from))] }
func (g *generator) comment() string {
	return g.pick("", "", "", " # it's: {a", "\t# 注释", "  ")
}

func (g *generator) key(i int) string {
	return fmt.Sprintf(g.pick("k%d", "键%d", `"q %d"`, "'s%d'", "t-{{p}}-%d", "k%d ", "a:%d"), i)
}

func (g *generator) scalar(indent string) string {
	return g.pick("word", "二 words", "a#b", "http://x/y", "{{a.b?}}", "x {{n.t-{{p}}.o}} y", "it's", "3", "~", "-1", `""`,
		`"a\" # b\n\u00e9"`, `'it''s, ]'`, "\"one\n"+indent+"  two\"", "one\n"+indent+"  two\n\n"+indent+" three", "!!str 4")
}

func (g *generator) flow(indent string, depth int) string {
	if depth == 0 || g.IntN(3) == 0 {
		return g.scalar(indent)
	}
	isMap, text := g.IntN(2) == 0, ""
	gap := func() string { return g.pick(" ", " ", g.comment()+"\n"+indent+"  ") }
	for i := range g.IntN(4) {
		if i > 0 {
			text += ","
		}
		text += gap()
		if isMap {
			text += g.key(i) + ": "
		}
		text += g.flow(indent, depth-1)
	}
	if isMap {
		return "{" + text + gap() + "}"
	}
	return "[" + text + gap() + "]"
}

// block returns what follows a colon or a dash, up to the end of its last line.
func (g *generator) block(indent string, depth int) string {
	inner := indent + g.pick("  ", "    ", "   ")
	switch n := g.IntN(10); {
	case n == 0 && g.anchors != nil:
		return " *" + g.pick(g.anchors...) + g.comment() + "\n"
	case n == 1:
		text, name := g.flow(indent, 2), fmt.Sprint("a", len(g.anchors))
		g.anchors = append(g.anchors, name)
		return " &" + name + " " + text + g.comment() + "\n"
	case n == 2:
		return " " + g.pick("|", "|-", "|+", ">", ">-", "|2") + g.comment() + "\n" + inner + "a: 行\n\n" + inner + " # text\n" + inner + g.pick("end", "end  ", "# end") +
			"\n" + g.pick("", "\n", indent+" # comment\n")
	case n == 3:
		return g.pick("", " &empty") + g.comment() + "\n"
	case n == 4:
		return g.comment() + "\n" + inner + g.flow(inner, 1) + "\n"
	case n == 5 && depth > 0:
		return "\n" + inner + "-" + g.block(inner, depth-1) + inner + "- k: v\n" + inner + "  j:" + g.block(inner+"  ", depth-1)
	case n < 8 && depth > 0:
		return g.comment() + "\n" + g.entries(inner, depth-1)
	}
	return " " + g.flow(indent, 2) + g.comment() + "\n"
}

func (g *generator) entries(indent string, depth int) (text string) {
	for i := range 1 + g.IntN(3) {
		text += g.pick("", "", "\n", "# note\n", indent+"# note\n") + indent + g.key(i) + ":" + g.block(indent, depth)
	}
	return text + g.pick("", "", indent+"<<: *base\n", indent+"list:\n"+indent+"- a\n"+indent+"- b\n")
}

func (g *generator) json(depth int) string {
	if depth == 0 {
		return g.pick(`"a"`, `"行 \"#\" \\"`, `"\ud83d\ude00\/"`, "1.5", "true", "null", `"{{a}}, ]"`, "{}", "[]")
	}
	gap := func() string { return g.pick("", "", " ", "\n", "\n\t") }
	return "{" + gap() + `"a"` + gap() + ":" + gap() + g.json(depth-1) + gap() + "," + gap() + `"键":[` + g.json(g.IntN(depth)) + "," + gap() + g.json(0) + gap() + "]}"
}

func generatedSamples() (samples []sample) {
	for seed := range uint64(600) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		text := g.pick("", "# top\n", "---\n", "%YAML 1.1\n---\n") + "x-base: &base { k0: merged, other: 1 }\n" + g.entries("", 3) + g.pick("", "", "...\n")
		s := sample{fmt.Sprint(seed, ".yaml"), text}
		if seed%6 == 0 {
			s = sample{fmt.Sprint(seed, ".json"), g.json(3)}
		}
		s.Text = strings.ReplaceAll(strings.TrimSuffix(s.Text, g.pick("", "\n")), "\n", g.pick("\n", "\r\n"))
		samples = append(samples, s)
	}
	return samples
}

// difference says where the two readers first differ in a value's kind, place or meaning, or returns "".
func difference(text string, runes []rune, want *treeValue, got *Value) string {
	if want.Kind == Empty || got.IsNull() {
		if want.Kind == Empty && got.IsNull() {
			return ""
		}
		return fmt.Sprintf("only one is null: %+v and %+v", want, got)
	}
	start, end, kind := got.outerStart(), got.End, got.Kind
	if got.Quoted {
		end++
	}
	if got.IsProse() {
		kind = Scalar
	}
	// The engine ends a value at its last character that is not white space.
	written, wantWritten := strings.TrimRight(text[start:end], " \t\n"), strings.TrimRight(string(runes[want.Start:want.End]), " \t\n")
	// It also leaves out the colon or dash of a last value that is empty.
	rest, begins := strings.CutPrefix(written, wantWritten)
	sameEnd := begins && (rest == "" || kind != Scalar && !got.Flow && strings.Trim(strings.TrimSuffix(rest, "&empty"), " :-") == "")
	switch {
	case kind == Scalar && want.Kind == Scalar && got.Decode(text) != want.Text:
		return fmt.Sprintf("the meaning is %q, not %q", got.Decode(text), want.Text)
	case kind != want.Kind || kind != Scalar && (len(got.Items) != len(want.Items) || len(got.Pairs) != len(want.Pairs)):
		return fmt.Sprintf("the shape differs at %q", wantWritten)
	}
	var inner []string
	for i, item := range want.Items {
		inner = append(inner, difference(text, runes, item, got.Items[i]))
	}
	for i, p := range want.Pairs {
		inner = append(inner, difference(text, runes, p.Key, got.Pairs[i].Key), difference(text, runes, p.Value, got.Pairs[i].Value))
	}
	if i := slices.IndexFunc(inner, func(d string) bool { return d != "" }); i >= 0 {
		return inner[i]
	}
	if start != len(string(runes[:want.Start])) || !sameEnd {
		return fmt.Sprintf("the place is %q, not %q", written, wantWritten)
	}
	return ""
}

func TestOutlineAgreesWithTheEngine(t *testing.T) {
	samples := slices.Concat(loopsOfRepository(t), generatedSamples())
	compared, differing := 0, 0
	for i, want := range readByEngine(t, samples) {
		text := strings.ReplaceAll(strings.TrimPrefix(samples[i].Text, "\uFEFF"), "\r\n", "\n")
		// An x- key is an ordinary one only in JSON, where no field has such a name.
		if want == nil || want.Kind != Map || strings.HasSuffix(samples[i].Name, ".json") && strings.Contains(text, `"x-`) {
			continue
		}
		compared++
		if d := difference(text, []rune(text), want, Read(text)); d != "" {
			differing++
			t.Errorf("%s: %s", samples[i].Name, d)
		}
	}
	t.Logf("%d of %d texts differ", differing, compared)
	if compared < len(samples)*3/4 {
		t.Errorf("the engine read only %d of %d texts", compared, len(samples))
	}
}
