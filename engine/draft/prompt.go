package draft

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/examples"
)

// maxFindingsSize bounds what a repair prompt costs. Later findings often follow from the first ones.
const maxFindingsSize = 16 << 10

const task = `# Your task

You are drafting a loop for a person who will review it before anything runs. These rules replace "How to work" above.

- Read the project in the current folder, to learn how it is built and tested. Change no file and run nothing.
- Nobody can answer a question. Choose what is sensible, and say what you assumed.
- Loopdesk checks your answer and plays its tests, and sends you what it finds.
- Begin your last message with a few plain sentences on what the loop does. Then give each file whole, the loop first,
  as a line "FILE: PATH" and a fenced block. Use a longer fence for a file that holds one.
- Give the loop and its test file, and only such child loops, prompt files, schemas and hooks as the loop names.
  Each PATH is relative to the loop's folder and stays inside it. In a test, script a task list as { tasks: [a, b] }.
`

func (p *project) firstPrompt() string {
	// The skill's frontmatter is for the programs that install it.
	_, skill, _ := strings.Cut(examples.Skill(), "\n---\n")
	var prompt strings.Builder
	prompt.WriteString(strings.TrimSpace(skill) + "\n\n" + task)
	if installed, err := Agents(); err == nil {
		fmt.Fprintf(&prompt, "- The agents that are installed here: %s.\n", strings.Join(installed, ", "))
	}
	if p.Path == "" {
		prompt.WriteString("- Name the loop NAME.loop.yaml and its test NAME.test.yaml, with a short NAME that no file in the current folder has.\n")
	} else {
		fmt.Fprintf(&prompt, "- The loop is FILE: %s and its test is FILE: %s. Their folder is %s.\n",
			filepath.Base(p.Path), filepath.Base(rehearse.TestPath(p.Path)), p.dir)
	}
	if p.From != "" {
		p.writeOriginal(&prompt)
	}
	return prompt.String() + "\n# What the person wants\n\n" + p.Description + "\n"
}

func (p *project) writeOriginal(prompt *strings.Builder) {
	fmt.Fprintf(prompt, "\n# The loop to change\n\nStart from %s. Change only what is asked for, and keep its comments, order and style. ", p.shown(p.From))
	if p.inPlace() {
		prompt.WriteString("Leave out the files that stay as they are. The texts below are newer than those on disk.\n")
	} else {
		prompt.WriteString("Its files stay as they are: your loop may name them, and a changed copy needs a new name.\n")
	}
	for _, path := range slices.Sorted(maps.Keys(p.original)) {
		name, _ := filepath.Rel(p.dir, path) // Both paths are absolute.
		prompt.WriteString(fenced(name, p.original[path]))
	}
	if len(p.oldFindings) > 0 {
		found := loop.FormatAll(p.oldFindings, func(path string) []byte { return []byte(p.original[path]) })
		prompt.WriteString("\nThe checker says this of it now:\n\n" + shortened(found))
	}
}

// earlierFiles repeats an attempt for an agent that has lost its session.
func earlierFiles(a attempt) string {
	text := "\n# Your draft so far\n"
	for _, f := range a.Files {
		text += fenced(a.name(f.Path), f.Text)
	}
	return text + "\n"
}

func repairPrompt(a attempt) string {
	return "Loopdesk checked your draft and played its tests, and found this:\n\n" + shortened(a.Findings) +
		"\nMend it, and keep to what the person wants. Give each file that you change whole, as a line \"FILE: PATH\" and a fenced block.\n"
}

func shortened(findings string) string {
	if len(findings) <= maxFindingsSize {
		return findings
	}
	return strings.ToValidUTF8(findings[:maxFindingsSize], "") + "\n(The rest is left out.)\n"
}

// fenced shows a file in the form that the agent is to answer in.
func fenced(name, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	text = strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	return fmt.Sprintf("\nFILE: %s\n%s\n%s\n%s\n", name, fence, text, fence)
}
