package main

import (
	"github.com/spf13/cobra"

	"github.com/reclaim-figures/reclaim/experiments"
	"github.com/reclaim-figures/reclaim/internal/terminal"
)

func listCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "list",
		Short: "List the experiments: id, source and claim",
		Example: `  figures list
  figures list --json`,
		Args: takes(0, 0, "no arguments"),
		RunE: func(command *cobra.Command, _ []string) error {
			if asJSON {
				return terminal.CatalogueJSON(command.OutOrStdout(), experiments.All)
			}
			terminal.Catalogue(command.OutOrStdout(), experiments.All)
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
