package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/loopdesk/loopdesk/examples"
)

// Where Init and InstallSkill write.
const (
	DefaultLoopDir = "loops/default"
	SkillPath      = ".claude/skills/loopdesk/SKILL.md"
)

// Initialized is the reply of init.
type Initialized struct {
	OK     bool   `json:"ok"`
	Config string `json:"config"`
}

// Init writes the default loop to a folder that does not exist yet.
func Init(to string) (Initialized, error) {
	to = filepath.Clean(cmp.Or(to, DefaultLoopDir))
	if _, err := os.Lstat(to); err == nil {
		return Initialized{}, refuse(to + " exists; name a new folder")
	}
	if err := os.CopyFS(to, examples.DefaultLoop()); err != nil {
		return Initialized{}, fmt.Errorf("the loop cannot be written: %w; name a folder that you can write to", err)
	}
	return Initialized{OK: true, Config: filepath.Join(to, "default.loop.json")}, nil
}

// BuildLoop returns the skill with which an agent writes a loop.
func BuildLoop() Text { return Text(examples.Skill()) }

// InstallSkill writes that skill where Claude Code finds it. It never writes over another text.
func InstallSkill() (Text, error) {
	switch old, err := os.ReadFile(SkillPath); {
	case err == nil && string(old) == examples.Skill():
		return SkillPath + " is up to date", nil
	case err == nil:
		return "", refuse(SkillPath + " exists with another text; move or delete it first")
	case !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(SkillPath), 0o750); err != nil {
		return "", err
	}
	return "wrote " + SkillPath, os.WriteFile(SkillPath, []byte(examples.Skill()), 0o644) //nolint:gosec // A file of the project, for all to read.
}
