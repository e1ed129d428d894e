package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// FuzzValuesStayData runs each kind of place through a real sh and a real bash. An @ is a hole.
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
			for _, shell := range [][]string{{"sh"}, {"bash", "-o", "pipefail"}} {
				got, err := exec.CommandContext(t.Context(), shell[0], append(shell[1:], "-c", script)...).Output()
				if err != nil || string(got) != strings.ReplaceAll(want, "@", value) {
					t.Errorf("in %s, %s printed %q, %v", shell[0], script, got, err)
				}
			}
		}
	})
}

// Each command is run by a real bash with values that try to run, to show that those which the check allows are safe.
func TestBashRefusesThePlacesWhereItWouldRunAValue(t *testing.T) {
	for code, want := range map[string]string{
		"declare -i n=@": inTypedVariable, "declare -a list=@": inTypedVariable, "f() { local @; }; f": asVariableName,
		"printf -v @ x": asVariableName, `printf "@" x`: asVariableName, "read -r @ <<<x": asVariableName, "a=(1); unset @": asVariableName,
		"[ -v @ ]": asVariableName, "trap @ EXIT": inBashCode, "builtin eval @": inBashCode, "compgen -W @": inBashCode,
		"n=@; echo $((n + 1))": inEvaluated, `a=@; b="$a"; [[ $b -gt 1 ]]`: inEvaluated, "for n in @; do ((n)); done": inEvaluated,
		"n=@; echo ${!n}": inEvaluated, "declare -i n; n=@": inEvaluated,

		`list=(@ @); printf '%s\n' "${list[0]}" "${#list[1]}"`: "", "[[ @ == a* || x =~ @ ]]": "", "read -r line <<<@": "",
		"declare x=@; export Y=@": "", "n=@; echo $((${#n} + 1))": "", "n=$(wc -c <<<@); ((n > 0))": "", `printf "a: @ %s" x`: "",
		"diff <(echo @) <(echo {a,@})": "", "[ @ -gt 1 ]": "", "declare -a list=(@)": "",
	} {
		command := Command(strings.Split(code, "@"))
		got := ""
		for _, refusal := range command.CheckBash() {
			got = refusal.Place
		}
		dir := t.TempDir()
		for _, value := range []string{"a[$(touch ran)]", "($(touch ran))", "$(touch ran)", "-va[$(touch ran)]"} {
			script, err := command.Script(slices.Repeat([]string{value}, len(command)-1))
			if err != nil {
				t.Fatalf("%s: %v", code, err)
			}
			bash := exec.CommandContext(t.Context(), "bash", "-c", script)
			bash.Dir = dir
			_ = bash.Run() // Most of these values make the command fail.
		}
		// Which of the refused places are dangerous depends on the version of bash.
		if _, err := os.Stat(filepath.Join(dir, "ran")); got != want || want == "" && err == nil {
			t.Errorf("%s: got %q, want %q; a value ran: %v", code, got, want, err == nil)
		}
	}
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
