package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

var errNoIdentity = errors.New("git has no identity to commit with. Set one: git config user.name 'YOUR NAME' && git config user.email YOUR@ADDRESS")

// CheckIdentity returns an error if git would refuse to commit because it does not know the user.
func (r Repo) CheckIdentity(ctx context.Context) error {
	for _, role := range []string{"GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"} {
		if _, err := r.git(ctx, nil, "var", role); err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("this loop commits its work, but %w", errNoIdentity))
		}
	}
	return nil
}
