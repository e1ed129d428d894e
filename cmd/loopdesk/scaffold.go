package main

import (
	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
)

func initCommand() *cobra.Command {
	var to string
	cmd := &cobra.Command{
		Use:     "init [--to DIR]",
		Short:   "Write a plan, gate, build, verify loop with hooks and agent briefs",
		Example: "  loopdesk init --to loops/feature",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			reply, err := protocol.Init(to)
			return printReply(cmd, reply, err)
		},
	}
	cmd.Flags().StringVar(&to, "to", protocol.DefaultLoopDir, "a `folder` that does not exist yet")
	return cmd
}

func compileCommand() *cobra.Command {
	var config string
	cmd := &cobra.Command{
		Use:     "compile --config FILE",
		Short:   "Print a loop with every outcome resolved to its target",
		Example: "  loopdesk compile --config loops/default/default.loop.json",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := needs(cmd, "config"); err != nil {
				return err
			}
			reply, err := protocol.Compile(config)
			return printReply(cmd, reply, err)
		},
	}
	cmd.Flags().StringVarP(&config, "config", "c", "", "the loop `file`")
	return cmd
}

func buildLoopCommand() *cobra.Command {
	var install bool
	cmd := &cobra.Command{
		Use:     "build-loop [--install]",
		Short:   "Print the skill with which an agent designs a loop with you",
		Example: "  loopdesk build-loop --install",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !install {
				return printReply(cmd, protocol.BuildLoop(), nil)
			}
			reply, err := protocol.InstallSkill()
			return printReply(cmd, reply, err)
		},
	}
	cmd.Flags().BoolVar(&install, "install", false, "write it to "+protocol.SkillPath)
	return cmd
}
