package agent

import (
	"strings"
	"testing"
)

func TestUsageIsReadFromOutputThatStaysText(t *testing.T) {
	const (
		declared = `, new_session_args: ["{{prompt}}"], output_parser: text, usage_format: claude_json`
		result   = `{"type":"result","result":"done","session_id":"s","total_cost_usd":0.25,"usage":{"input_tokens":7,"output_tokens":3}}`
	)
	for printed, want := range map[string]string{
		result:                               "tokens=7+3 cost=0.25000 unknown=false",
		"Starting\n" + result + "\nBye":      "tokens=7+3 cost=0.25000 unknown=false",
		`[{"type":"system"},` + result + `]`: "tokens=7+3 cost=0.25000 unknown=false",
		"only words":                         "tokens=0+0 cost=0.00000 unknown=true",
	} {
		c := standIn(t, "wrapper", declared, "printf %s '"+printed+"'")
		wants(t, outcome(t, c), "exit=0", want, `session=""`, "log="+printed)
		recovered, err := Recover(c)
		must(t, err)
		if (recovered.Usage.CostUSD == 0.25) != strings.Contains(printed, result) {
			t.Errorf("recovered %+v from %s", recovered.Usage, printed)
		}
		if got := file(c, "stdout"); got != printed {
			t.Errorf("stdout is %q, want %q", got, printed)
		}
	}
}
