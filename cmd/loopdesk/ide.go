package main

import "github.com/spf13/cobra"

func ideCommand() *cobra.Command {
	return &cobra.Command{Use: "loopdesk [FILE or DIR]", Short: "A terminal IDE for agent loops"}
}

func demoCommand() *cobra.Command {
	return &cobra.Command{Use: "demo", Short: "Take the tour in a scratch folder"}
}
