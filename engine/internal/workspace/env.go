package workspace

import (
	"slices"
	"strings"
)

// localVariables are the names that `git rev-parse --local-env-vars` prints. The last was dropped in git 2.40.
const localVariables = `GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_CONFIG GIT_CONFIG_PARAMETERS GIT_CONFIG_COUNT GIT_OBJECT_DIRECTORY
GIT_DIR GIT_WORK_TREE GIT_IMPLICIT_WORK_TREE GIT_GRAFT_FILE GIT_INDEX_FILE GIT_NO_REPLACE_OBJECTS GIT_REPLACE_REF_BASE
GIT_PREFIX GIT_SHALLOW_FILE GIT_COMMON_DIR GIT_INTERNAL_SUPER_PREFIX`

// WithoutLocalEnv returns a copy of an environment without the variables that tie git to one repository.
// Git sets them for its hooks, where they would lead a command in a worktree back to the user's checkout.
func WithoutLocalEnv(env []string) []string {
	local := strings.Fields(localVariables)
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(local, name)
	})
}
