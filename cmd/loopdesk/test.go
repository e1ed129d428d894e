package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

func testCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "test [PATH...]",
		Short:   "Play loops with the scripted results of their " + rehearse.Suffix + " files, without running anything",
		Example: "  loopdesk test\n  loopdesk test feature.test.yaml",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			var files []string
			for _, path := range paths {
				found, err := testFiles(path)
				if err != nil {
					return err
				}
				files = append(files, found...)
			}
			return runTests(stream.Safe(cmd.OutOrStdout()), files)
		},
	}
}

// testFiles returns the test files below a folder, a loop's test file, or the file itself.
func testFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		if strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), ".loop") {
			path = rehearse.TestPath(path)
		}
		return []string{path}, nil
	}
	var files []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && strings.HasSuffix(name, rehearse.Suffix):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	if err == nil && files == nil {
		err = fmt.Errorf("there is no NAME%s in or below %s; write one beside a loop, or save a rehearsal in the IDE", rehearse.Suffix, path)
	}
	return files, err
}

func runTests(out io.Writer, files []string) error {
	var cases, failed, bad int
	for _, file := range files {
		report := rehearse.RunFile(file)
		printTests(out, file, report)
		cases, failed, bad = cases+len(report.Cases), failed+report.Failed(), bad+min(len(report.Faults), 1)
	}
	summary := fmt.Sprintf("%d passed, %d failed", cases-failed, failed)
	if bad > 0 {
		fmt.Fprintf(out, "%s; %d of %d files could not be run\n", summary, bad, len(files))
		return exit(exitRefused)
	}
	fmt.Fprintln(out, summary)
	if failed > 0 {
		return exit(exitEndedBadly)
	}
	return nil
}

func printTests(out io.Writer, file string, report rehearse.Report) {
	fmt.Fprintf(out, "%s\n%s", file, protocol.Describe(report.Faults))
	for _, c := range report.Cases {
		verdict := "ok"
		if len(c.Failures) > 0 {
			verdict = "FAIL"
		}
		fmt.Fprintf(out, "  %-4s  %s\n%s", verdict, strings.Join(strings.Fields(c.Name), " "), protocol.Describe(c.Failures))
	}
	if len(report.Untaken) > 0 {
		fmt.Fprintln(out, "  edges that no case took:")
	} else if report.Loop != nil {
		fmt.Fprintln(out, "  every edge was taken")
	}
	for _, step := range report.Untaken {
		fmt.Fprintf(out, "    %s.%s → %s\n", step.From, step.Edge, cmp.Or(step.To, "park"))
	}
	fmt.Fprintln(out)
}
