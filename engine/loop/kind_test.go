package loop

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/rivo/uniseg"
)

func TestEveryNodeTypeHasOneRow(t *testing.T) {
	source, err := os.ReadFile("kind.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []string
	for _, match := range regexp.MustCompile(`Kind = "(.*)"`).FindAllStringSubmatch(string(source), -1) {
		declared = append(declared, match[1])
	}
	if rows := kindNames(func(Traits) bool { return true }); !slices.Equal(rows, declared) {
		t.Errorf("kindTable has rows for %v, but the constants are %v", rows, declared)
	}
}

func TestEveryRowIsConsistent(t *testing.T) {
	glyphs := map[string]Kind{}
	for _, row := range kindTable {
		traits := row.kind.Traits()
		if uniseg.StringWidth(traits.Glyph) != 1 {
			t.Errorf("the glyph %q of %s is not one cell wide", traits.Glyph, row.kind)
		}
		if other := glyphs[traits.Glyph]; other != "" {
			t.Errorf("%s and %s have the same glyph", other, row.kind)
		}
		glyphs[traits.Glyph] = row.kind
		if traits.Holds && (traits.Launches || traits.Container) {
			t.Errorf("%s holds the run, so it can have no call, no nodes inside and no outputs", row.kind)
		}
	}
}

// A field that no row lists would be taken by every type, and a name that no field has would be refused.
func TestEachTypeTakesExactlyTheFieldsOfItsRow(t *testing.T) {
	for _, row := range kindTable {
		var taken []string
		for _, f := range nodeFields() {
			if f.takenBy(row.kind) {
				taken = append(taken, f.name)
			}
		}
		listed := slices.Concat([]string{"type", "on_enter"}, row.traits.Fields)
		slices.Sort(taken)
		slices.Sort(listed)
		if !slices.Equal(taken, listed) {
			t.Errorf("%s takes\n%v, but its row lists\n%v", row.kind, taken, listed)
		}
	}
}

func TestAPlaceholderReadsExactlyTheOutputsOfTheRow(t *testing.T) {
	for _, row := range kindTable {
		for _, output := range nodeOutputs() {
			text := "nodes:\n  a: { type: " + string(row.kind) + ", ask: [x] }\n  b: { type: prompt, prompt: '{{nodes.a." + output + "}}' }\n"
			if row.kind == Subloop { // Only the subloop itself can read its item.
				text = "nodes:\n  a: { type: subloop, items: [x], with: { x: '{{nodes.a." + output + "}}' } }\n"
			}
			_, found := Parse("/a.loop.yaml", []byte(text), Options{})
			refused := slices.ContainsFunc(found, func(d Diagnostic) bool { return d.Code == codeUnknownPlaceholder })
			if refused == slices.Contains(row.traits.Outputs, output) {
				t.Errorf("reading %s of %s: refused is %v", output, row.kind.withArticle(), refused)
			}
		}
	}
}
