package render

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
)

func TestPartsOfAJSONTask(t *testing.T) {
	tasks, err := tasklist.Read("prd.json", []byte(`[{"id": 7, "description": "Water", "tool": "can"}]`))
	if err != nil {
		t.Fatal(err)
	}
	v := &machine.Visit{Item: &machine.Item{File: "prd.json", Text: tasks[0].Text, Task: &tasks[0]}}
	for key, want := range map[string]string{"id": "7", "title": "Water", "tool": "can"} {
		if got, err := listValue(v, []string{"item", key}); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", key, got, err, want)
		}
	}
}
