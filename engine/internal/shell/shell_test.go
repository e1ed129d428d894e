package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// FuzzValuesStayData runs each kind of place through a real sh. An @ is a hole.
func FuzzValuesStayData(f *testing.F) {
	for _, value := range []string{"", "a  b *", `'"\`, "$(echo ran) `echo ran` $HOME; echo ran", "a\nEND\n\té\x81"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		if strings.Contains(value, "\x00") || len(value) > 10_000 {
			t.Skip()
		}
		for code, want := range map[string]string{
			`printf '<%s>' @ "a@" 'b@c' # @`:             "<@><a@><b@c>",
			`printf %s "$(printf %s. @)" "$@" "\@" \@`:   `@.$@\@@`,
			`printf %s ${no:-@} "${no:-@}" "${no:-'@'}"`: "@@'@'",
			`x=@.; printf %s "${x#@}"`:                   ".",
			"cat <<END\n'@' \"@\"\nEND":                  "'@' \"@\"\n",
			`case @ in @.) ;; @) printf same;; esac`:     "same",
			`: @; env | grep -c ^_loopdesk_ || :`:        "0\n",
		} {
			command := Command(strings.Split(code, "@"))
			script, err := command.Script(slices.Repeat([]string{value}, len(command)-1))
			if err != nil {
				t.Fatalf("%s: %v", code, err)
			}
			got, err := exec.CommandContext(t.Context(), "sh", "-c", script).Output()
			if err != nil || string(got) != strings.ReplaceAll(want, "@", value) {
				t.Errorf("%s printed %q, %v", script, got, err)
			}
		}
	})
}

func TestRefusals(t *testing.T) {
	for code, want := range map[string]string{
		"echo $((@))": inArithmetic, "[[ @ -eq 1 ]]": inArithmetic, `a | "@" b`: asCommand, "exec @": asCommand,
		`sh -c "echo @" _ @`: inShellScript, "xargs /bin/bash -eo pipefail -c @; sh -e script @ -c @": inShellScript,
		"eval echo @": inEval, "echo `echo @`": inBackticks, "cat <<'E'\n@\nE": inQuotedHeredoc, "echo $'@'": inDollarQuotes,
	} {
		if got, err := Command(strings.Split(code, "@")).Check(); len(got) != 1 || got[0].Place != want {
			t.Errorf("%s: got %v, %v, want %s", code, got, err, want)
		}
	}
}
