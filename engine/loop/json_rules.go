package loop

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

var (
	jsonNamePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	})
	jsonHookPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^#]+#[A-Za-z_$][A-Za-z0-9_$]*$`)
	})
)

// strictJSON reports whether the rules apply that the JSON dialect has and YAML has not. A run that has begun is
// not held to them, so that its folder always opens.
func (c *compiler) strictJSON() bool { return c.isJSON() && !c.opts.Stored }

// failUnlessJSON reports a likely mistake which the JSON dialect allows. There it is a warning.
func (c *compiler) failUnlessJSON(code string, at Span, message, suggestion string) *Diagnostic {
	if c.isJSON() {
		return c.warn(code, at, message, suggestion)
	}
	return c.fail(code, at, message, suggestion)
}

// checkJSONName refuses a name that is valid in YAML only.
func (c *compiler) checkJSONName(v *tree.Value) {
	if c.strictJSON() && !jsonNamePattern().MatchString(v.Text) {
		c.fail(codeBadName, c.span(v.Range), fmt.Sprintf("%q cannot be a name here", v.Text), "use only A to Z, a to z, 0 to 9, _ and -")
	}
	c.refuseInheritedName(v)
}

// refuseInheritedName refuses the names of Object.prototype, since hooks look names up in JavaScript objects.
func (c *compiler) refuseInheritedName(v *tree.Value) {
	const inherited = `constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
		__proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`
	if c.strictJSON() && slices.Contains(strings.Fields(inherited), v.Text) {
		c.fail(codeBadName, c.span(v.Range), fmt.Sprintf("%q cannot be a name: JavaScript objects inherit a member called that", v.Text), "choose another name")
	}
}

// checkJSONArtifactNames checks the names of artifacts, which may be any text until a gate freezes them.
func (c *compiler) checkJSONArtifactNames() {
	for _, p := range c.root.Get("artifacts").Entries() {
		c.refuseInheritedName(p.Key)
	}
	for _, p := range c.root.Get("gates").Entries() {
		for _, name := range p.Value.Get("freezes").Elements() {
			if c.names[artifactNames].has[name.Text] {
				c.checkJSONName(name)
			}
		}
	}
}
