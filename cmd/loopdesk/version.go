package main

import "runtime/debug"

// release is set by the linker in a release's build.
var release string

// version is the release, or else what the go command made of the module's tag or commit.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}
