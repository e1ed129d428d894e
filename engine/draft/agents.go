package draft

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
)

// Agents returns the built-in agents that are installed. If there is none, its error says how to get one.
// Only they can draft, because no other program can be held to reading.
func Agents() ([]string, error) {
	var installed []string
	message := "drafting needs an agent, and none is on PATH. Install one, and start it once to log in:"
	for _, row := range agentlist.Rows() {
		if _, err := exec.LookPath(row.Name); err == nil {
			installed = append(installed, row.Name)
		}
		message += fmt.Sprintf("\n  %-9s npm install -g %s", row.Name, row.Package)
	}
	if installed == nil {
		return nil, errors.New(message + "\nA preset needs no agent to write a loop: see loopdesk preset list")
	}
	return installed, nil
}

// chooseAgent returns the agent of that name, or the first that is installed if the name is empty.
func chooseAgent(name string) (string, error) {
	rows := agentlist.Rows()
	i := slices.IndexFunc(rows, func(row agentlist.Row) bool { return row.Name == name })
	if name != "" && i < 0 {
		return "", fmt.Errorf("%q is not an agent that can draft; use one of %s", name, strings.Join(agentlist.Names(), ", "))
	}
	installed, err := Agents()
	switch {
	case err != nil:
		return "", err
	case name == "":
		return installed[0], nil
	case !slices.Contains(installed, name):
		return "", fmt.Errorf("%s is not on PATH; use %s, or install it with: npm install -g %s", name, strings.Join(installed, " or "), rows[i].Package)
	}
	return name, nil
}
