package document

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// inEveryEncoding returns a text with each kind of line end, in each encoding that is read.
func inEveryEncoding(text string) []string {
	var all []string
	for _, eol := range []string{"\n", "\r\n", "\r"} {
		saved := strings.ReplaceAll(text, "\n", eol)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
		all = append(all, saved, byteOrderMark+saved, byteOrderMark+byteOrderMark+saved, wide)
	}
	return all
}

func TestAListGivesItsItemsHoweverItIsWrapped(t *testing.T) {
	for _, text := range []string{
		"one\n\n two \n", "one\n\uFEFFtwo\n", `["one", "two"]`, "```json\n[\n \"one\",\n \"two\"\n]\n```\n", "```\none\ntwo\n```",
		"Tasks\n~~~JSON\n[\"one\",\"two\"]\n~~~\nThat is all", "```sh\nls\n```\n```jsonc\n[\"one\",\"two\"]\n```",
		"// exported\n[\"one\", \"two\"]\n", "/* a\n b */ [\"one\", \"two\"] // end", "# Tasks\n[\"one\", \"two\"]",
		"Here they are:\n\n[\"one\", \"two\"]\n\nAnything else?", "Here they are: [\n\"one\",\n\"two\"\n]",
	} {
		for _, saved := range inEveryEncoding(text) {
			if items, err := Items(saved); err != nil || !slices.Equal(items, []string{"one", "two"}) {
				t.Errorf("%q gave %q, %v", saved, items, err)
			}
		}
	}
}

func TestBracketsInOrdinaryItemsStayText(t *testing.T) {
	want := []string{"[ ] one", "[1] two", "[docs] three", `Set hosts to: ["a"]`, `Mend x["key"]`, `{"a": ["b"]}`, "[a, b] and [c]"}
	if items, err := Items(strings.Join(want, "\n")); err != nil || !slices.Equal(items, want) {
		t.Errorf("got %q, %v", items, err)
	}
}

func TestAnUnclearListIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"Here:\n[\"one\",":             "line 2 begins like a JSON array",
		"```json\n[\"one\",]\n```":     "line 2 begins like a JSON array",
		"['one', 'two']":               "not valid JSON",
		"[one, two]":                   "double quotes",
		"zero\n[\"one\"]":              "line 2 begins a JSON array, but other text",
		"[\"one\"]\n[\"two\"]":         "other text",
		"[\"one\"] is wrong.":          "other text",
		`The tasks: ["one", "two"]`:    "may be one item",
		"```\n[1]\n```\n```\n[2]\n```": "lines 1 and 4",
		"```\none\n":                   "not closed",
		"zero\n```\none\n```":          "line 2 opens a code fence",
		"```json\n{\"a\": 1}\n```":     "no valid JSON array",
		"one\uFEFFtwo":                 "byte order mark inside",
		"o\x00n\x00e\x00":              "UTF-16",
		"one\ncaf\xe9":                 "line 2 is not UTF-8",
		"null\n":                       "give []",
	} {
		if items, err := Items(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %q, %v; want an error with %q", text, items, err, want)
		}
	}
}

func TestDocumentsQuestionsAndAnswersAreReadInEveryEncoding(t *testing.T) {
	dir := t.TempDir()
	for _, saved := range inEveryEncoding("---\nstatus: open\n---\n# Plan\nA. This\nB. That\n```json\n{\"a\": 1}\n```\n") {
		for want, text := range map[string]string{"open": saved, "answered": string(WithAnswer([]byte(saved), "A", "This"))} {
			status, problems := Status(save(t, dir, "a.md", text), nil, []string{"Plan"})
			value, err := Pick(text, []string{"a"})
			if q := ParseQuestion([]byte(text)); status != want || value != "1" || len(q.Options) != 2 || !strings.HasPrefix(q.Text, "# Plan") {
				t.Errorf("%q gave %q %q, %q %v, %q", text, status, problems, value, err, q)
			}
		}
	}
}

func TestAnAnswerThatIsCutShortIsNotReadFromAnEarlierFence(t *testing.T) {
	if value, err := Pick("```json\n{\"a\": 1}\n```\nBetter:\n```json\n{\"a\":", []string{"a"}); err == nil {
		t.Errorf("got %q", value)
	}
}
