package cli

import (
	"context"

	"github.com/spf13/cobra"

	"compound/capture"
	"compound/corpus"
	"compound/internal/edit"
	"compound/internal/workspace"
)

func (a *app) setCommand() *cobra.Command {
	return a.editFlags(&cobra.Command{
		Use:   "set ID KEY=VALUE|KEY+=ITEM|KEY-=ITEM…",
		Short: "Change fields of a solution's frontmatter",
		Long:  "Change fields of a solution's frontmatter, and no other byte. An empty value removes the key.",
		Example: examples("compound set pool.md severity=high tags+=postgres tags-=db", "compound set pool.md pinned=true",
			"compound set pool.md status=stale stale_reason='the pool was replaced'", "compound set pool.md recall=off"),
		Args:              takes(2, -1),
		ValidArgsFunction: positions(a.ids, a.assignments),
		RunE: a.run(func(ctx context.Context, ws *workspace.Workspace, args []string) error {
			s, err := ws.Resolve(args[0])
			assignments := make([]edit.Assignment, len(args)-1)
			for i := 0; err == nil && i < len(assignments); i++ {
				if assignments[i], err = edit.ParseAssignment(args[i+1]); err == nil {
					err = inVocabulary(ctx, ws, s, &assignments[i])
				}
			}
			if err != nil {
				return err
			}
			plan, err := edit.Set(ws, []*corpus.Solution{s}, assignments...)
			return a.carryOut(ctx, plan, err)
		}),
	})
}

// inVocabulary holds an assignment to the words that a capture could write.
func inVocabulary(ctx context.Context, ws *workspace.Workspace, s *corpus.Solution, a *edit.Assignment) error {
	field := capture.Field(a.Key)
	if field != capture.ProblemType && field != capture.RootCause && field != capture.ResolutionType {
		return nil
	}
	folder, err := capture.OpenFor(ctx, ws, s)
	if err == nil {
		a.Value, err = folder.Schema().Accept(field, a.Value)
	}
	return err
}
