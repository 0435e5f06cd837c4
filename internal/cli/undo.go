package cli

import (
	"context"

	"github.com/spf13/cobra"

	"compound/internal/edit"
	"compound/internal/workspace"
)

func (a *app) undoCommand() *cobra.Command {
	var options edit.UndoOptions
	cmd := &cobra.Command{
		Use:     "undo",
		Short:   "Take back this project's latest edit",
		Long:    "Take back this project's latest edit, whole or interrupted, byte for byte. Run it again for the one before.",
		Example: examples("compound undo --dry-run", "compound undo", "compound undo --finish"),
		Args:    takes(0, 0),
		RunE: a.run(func(ctx context.Context, ws *workspace.Workspace, _ []string) error {
			options.DryRun = a.dryRun
			plan, err := edit.Undo(ctx, ws, options)
			if err != nil {
				return err
			}
			if !options.Finish {
				plan.Summary = `undo "` + plan.Summary + `"`
			}
			return a.reportPlan(plan)
		}),
	}
	cmd.Flags().BoolVar(&options.Force, "force", false, "replace files that have changed since, keeping them in the trash")
	cmd.Flags().BoolVar(&options.Finish, "finish", false, "complete an interrupted edit instead")
	return a.editFlags(cmd)
}
