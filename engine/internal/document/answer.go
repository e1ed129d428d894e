package document

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// WithAnswer sets status, chosen and answer in a question's frontmatter, adding frontmatter if there
// is none. The rest is kept byte for byte, except that UTF-16 becomes UTF-8, and CR line ends become LF.
func WithAnswer(data []byte, option, answer string) []byte {
	text := Text(data)
	eol := "\n"
	if first, _, _ := strings.Cut(text, "\n"); strings.Contains(strings.TrimSuffix(first, "\r"), "\r") || strings.HasPrefix(text, byteOrderMark) {
		text = Normalize(data)
	}
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		eol = "\r\n"
	}
	doc := splitMarkdown(text)
	if doc.open == "" {
		doc.open, doc.close = "---"+eol, "---"+eol
	}
	var out strings.Builder
	if bom, ok := strings.CutSuffix(string(data), text); ok && bom == byteOrderMark {
		out.WriteString(bom)
	}
	out.WriteString(doc.open)

	keys := []string{"status", "chosen", "answer"}
	unwritten := map[string]string{"status": "answered", "chosen": option, "answer": answer}
	baseIndent := ""
	write := func(key string) {
		if value, ok := unwritten[key]; ok {
			out.WriteString(baseIndent + key + ": " + yamlString(value) + eol)
			delete(unwritten, key)
		}
	}
	for _, e := range splitEntries(doc.frontmatter) {
		if e.key != "" {
			baseIndent = strings.TrimSuffix(e.text, strings.TrimLeft(e.text, " "))
		}
		if key := strings.ToLower(e.key); slices.Contains(keys, key) {
			write(key)
			// Keep the blank lines that followed the old value.
			_, blanks, _ := strings.Cut(e.text[len(strings.TrimRight(e.text, " \t\r\n")):], "\n")
			out.WriteString(strings.ReplaceAll(blanks, "\t", ""))
		} else {
			out.WriteString(e.text)
		}
	}
	for _, key := range keys {
		write(key)
	}
	return []byte(out.String() + doc.close + doc.body)
}

// yamlString formats text as a one-line YAML string, so that no part of it can be mistaken for a key or a "---".
func yamlString(text string) string {
	if plain, err := yaml.Marshal(text); err == nil && string(plain) == text+"\n" {
		return text
	}
	// Every escape that Go writes is also valid in YAML.
	return strconv.Quote(text)
}
