// Dump reads a JSON list of files from its input, and prints the tree of each as JSON, or null for a file with problems.
// The editor's tests run it to compare their reader with this one, which they cannot import.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func main() {
	var files []struct{ Name, Text string }
	if err := json.NewDecoder(os.Stdin).Decode(&files); err != nil {
		log.Fatal(err)
	}
	trees := make([]*tree.Value, len(files))
	for i, file := range files {
		read := tree.YAML
		if strings.HasSuffix(file.Name, ".json") {
			read = tree.JSON
		}
		if root, problems := read(tree.NewSource([]byte(file.Text))); len(problems) == 0 {
			trees[i] = root
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(trees); err != nil {
		log.Fatal(err)
	}
}
