package main

import "runtime/debug"

// release is set by the linker in a release's build.
var release string

// version returns the release, or else the version that the go command derived from the module's tag or commit.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}
