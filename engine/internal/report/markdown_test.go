package report

import (
	"bytes"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/loopdesk/loopdesk/engine/internal/status"
)

func render(t *testing.T, markdown string) string {
	t.Helper()
	var out bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func randomText(random *rand.Rand) string {
	pieces := []string{
		" ", " ", "\n", "\r", "\r\n", "\t", "a", "é", "1", ".", ")", "`", "```", "*", "_", "#", "-", "+", "=", "|", "\\", "~", "!", "[", "](x)", "<b>", ">",
		"&amp;", "@you", "http://example.com", "www.example.com", "\x1b[2J", "\u202e", "\x00", "\xff", "$", ":",
	}
	var text strings.Builder
	for range 1 + random.IntN(8) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestTextInALineIsShownAsItIs(t *testing.T) {
	random, codeTags := rand.New(rand.NewPCG(1, 2)), strings.NewReplacer("<code>", "", "</code>", "")
	for range 5000 {
		text := randomText(random)
		if oneLine(text) == "" {
			continue
		}
		got := codeTags.Replace(render(t, "- "+inline(text)))
		got = strings.TrimSuffix(strings.TrimPrefix(got, "<ul>\n<li>"), "</li>\n</ul>\n")
		if strings.Contains(got, "<") || html.UnescapeString(got) != oneLine(text) {
			t.Fatalf("%q became %q, which shows as %q", text, inline(text), got)
		}
	}
}

// runWith returns a run and a need that have the text wherever an agent or a person can put some.
func runWith(text string) (Run, []status.Need) {
	items, notes := []Item{{Title: text, Reason: text, Run: text, Branch: text, Command: text}}, []Note{{Text: text, Count: 2}}
	choices := []status.Choice{{Name: "see", Command: text}}
	run := Run{
		ID: text, Loop: text, Input: text + "\nmore", ForkOf: text, Condition: status.Condition{Label: "error", Tone: status.Bad, Mark: "✗", Reason: text},
		Done: items, GivenUp: items, Unfinished: items, Denied: notes, Warnings: notes, Steps: []Step{{Node: text, Visits: 2, Last: text}},
		Outputs: map[string]string{text: text}, Answer: text, Failure: &Failure{Node: text, Output: text}, Next: choices,
		Work: Work{Files: []File{{Path: text, From: text}}, Unknown: text, Where: text, Branch: text, Problem: text, ToLand: true},
	}
	return run, []status.Need{{Run: text, Heading: text, Details: []string{text}, Choices: choices}}
}

func TestNoTextChangesTheShapeOfAReport(t *testing.T) {
	tags, control := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile("[\x00-\x08\x0b-\x1f\u202e]")
	shape := func(text string) string {
		run, needs := runWith(text)
		markdown := OfOne(run, needs).Markdown() + "\n" + OfMany(time.Time{}, []Run{run}, needs).Markdown()
		if control.MatchString(markdown + run.Closing()) {
			t.Fatalf("%q puts a control character into the report", text)
		}
		return strings.NewReplacer("<code>", "", "</code>", "").Replace(strings.Join(tags.FindAllString(render(t, markdown), -1), ""))
	}
	random, want := rand.New(rand.NewPCG(3, 4)), shape("plain")
	for range 300 {
		text := randomText(random) + "z" + randomText(random)
		if got := shape(text); got != want {
			t.Fatalf("%q gives the tags\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestALongNightStaysShort(t *testing.T) {
	runs := make([]Run, 100)
	for i := range runs {
		runs[i] = Run{ID: fmt.Sprint("run-", i), Loop: "tasks", Condition: status.Condition{Label: "ok", Tone: status.Good}, Spend: Spend{CostUSD: 0.5}}
		for n := range 1000 {
			runs[i].Done = append(runs[i].Done, Item{Title: fmt.Sprint("task ", n)})
		}
	}
	runs[99].Condition, runs[99].CostUnknown = status.Condition{Label: "error", Tone: status.Bad, Reason: "the disk is full"}, true
	night, one := OfMany(time.Time{}, runs, nil).Markdown(), OfOne(runs[0], nil).Markdown()
	for _, want := range []string{"100 runs: 99 ok, 1 error", "100000 done", "at least $50.00", "the disk is full", "… and 995 more", "The other 72: 72 ok"} {
		if !strings.Contains(night, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if strings.Count(night, "\n") > 150 || strings.Count(one, "\n") > 60 || !strings.Contains(one, "… and 960 more") {
		t.Errorf("a report is too long:\n%s\n%s", night, one)
	}
}
