package output

import (
	"io"
	"os"
	"strings"
)

// tailBytes is how much of a log Tail reads.
const tailBytes = 16 << 10

// Tail returns the end of a log as plain text, without escape sequences and without blank lines at either end.
func Tail(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // It was only read.
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.NewSectionReader(file, max(info.Size()-tailBytes, 0), tailBytes))
	var text strings.Builder
	for line := range strings.SplitSeq(string(data), "\n") {
		for _, s := range decode(line, &textStyle{}) {
			text.WriteString(s.text)
		}
		text.WriteByte('\n')
	}
	return strings.ToValidUTF8(strings.Trim(text.String(), "\n"), "�"), err
}
