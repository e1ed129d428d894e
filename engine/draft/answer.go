package draft

import (
	"regexp"
	"slices"
	"strings"
)

// answer is what an agent said, taken apart.
type answer struct {
	blocks  []block
	remarks string // all that is no file
	cutOff  bool   // its last block is never closed
}

// block is the text of one file.
type block struct {
	name string // empty if the agent gave none
	text string
}

func (b block) hasKey(key string) bool {
	return regexp.MustCompile(`(?m)^` + key + `:|^\s*"` + key + `":`).MatchString(b.text)
}

func (b block) isLoop() bool { return b.hasKey("nodes") && b.hasKey("entry") || b.hasKey("machine") }
func (b block) isTest() bool { return b.hasKey("cases") && b.hasKey("loop") }

// readAnswer finds the files in an answer. The prompt asks for a FILE line before each fence, but models also put the
// name in a heading or on the fence, or leave it out.
func readAnswer(text string) answer {
	opening := regexp.MustCompile("^( *)(```+|~~~+)([^`]*)$")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	lines := strings.Split(text, "\n")
	var a answer
	var remarks []string
	for i := 0; i < len(lines); i++ {
		m := opening.FindStringSubmatch(lines[i])
		if m == nil {
			remarks = append(remarks, lines[i])
			continue
		}
		indent, fence, info := m[1], m[2], m[3]
		length := blockLength(lines[i+1:], indent+fence)
		if length < 0 {
			a.cutOff = true
			break
		}
		var body strings.Builder
		for _, line := range lines[i+1 : i+1+length] {
			body.WriteString(strings.TrimPrefix(line, indent) + "\n")
		}
		b := block{name: nameOnFence(info), text: body.String()}
		for len(remarks) > 0 && strings.TrimSpace(remarks[len(remarks)-1]) == "" {
			remarks = remarks[:len(remarks)-1]
		}
		if last := len(remarks) - 1; last >= 0 && nameOnLine(remarks[last]) != "" {
			b.name, remarks = nameOnLine(remarks[last]), remarks[:last]
		}
		if b.name != "" || b.isLoop() || b.isTest() {
			a.blocks = append(a.blocks, b)
		} else {
			remarks = append(remarks, lines[i:i+length+2]...)
		}
		i += length + 1
	}
	if whole := (block{text: strings.TrimSpace(text) + "\n"}); a.blocks == nil && !a.cutOff && whole.isLoop() {
		return answer{blocks: []block{whole}}
	}
	a.remarks = strings.TrimSpace(strings.Join(remarks, "\n"))
	return a
}

// blockLength returns how many lines come before the one that closes a fence, or -1 if none does. The fence includes
// its indentation, so one in a YAML string closes nothing. A fence that names a language opens an inner block.
func blockLength(lines []string, fence string) int {
	depth := 0
	for i, line := range lines {
		rest, isFence := strings.CutPrefix(line, fence)
		switch {
		case !isFence:
		case strings.TrimSpace(strings.TrimLeft(rest, "`~")) != "":
			depth++
		case depth == 0:
			return i
		default:
			depth--
		}
	}
	return -1
}

// nameOnLine returns the name in a line such as "FILE: a.md" or "**a.md**", or "" if the line is anything else.
func nameOnLine(line string) string {
	line = strings.Trim(line, " #*`:")
	if label, name, found := strings.Cut(line, ":"); found && strings.EqualFold(label, "file") {
		return strings.Trim(name, " *`")
	}
	if regexp.MustCompile(`^\S+\.[a-z]+$`).MatchString(line) {
		return line
	}
	return ""
}

// nameOnFence returns the name in what follows a fence, such as "yaml a.loop.yaml" or `yaml title="a.loop.yaml"`.
func nameOnFence(info string) string {
	words := strings.FieldsFunc(info, func(r rune) bool { return strings.ContainsRune(` :="`, r) })
	if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ".") }); i >= 0 {
		return words[i]
	}
	return ""
}
