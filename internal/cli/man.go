package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
)

// manCommand prints one page for all commands. cobra's own generator writes a
// page each, and would add a Markdown parser to every hook's start.
func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use: "man", Hidden: true, Args: takes(0, 0),
		Run: func(cmd *cobra.Command, _ []string) {
			root := cmd.Root()
			a.say(".TH COMPOUND 1 \"\" \"compound %s\"\n.SH NAME\ncompound \\- %s\n.SH SYNOPSIS\n.B compound\n[COMMAND] [FLAGS]\n.SH DESCRIPTION\n%s",
				version(), strings.ToLower(root.Short), roff(root.Long))
			a.say(".SH OPTIONS\n.nf\n%s\n.fi\n.SH COMMANDS", roff(root.PersistentFlags().FlagUsagesWrapped(72)))
			a.manSections(root)
			a.say(".SH EXIT STATUS\n0 for success, 1 for an answer of no, 2 for misuse or failure, 130 when cancelled.")
		},
	}
}

func (a *app) manSections(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if !cmd.IsAvailableCommand() || parent.Name() == "completion" {
			continue
		}
		a.say(".SS \"%s\"\n%s\n.PP\n.nf\n%s\n%s\n.fi", roff(strings.TrimSuffix(cmd.UseLine(), " [flags]")), roff(cmp.Or(cmd.Long, cmd.Short+".")),
			roff(cmd.LocalFlags().FlagUsagesWrapped(72)), roff(cmd.Example))
		a.manSections(cmd)
	}
}

func roff(words string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "…", "...", "'", `\(aq`, "`", `\(ga`, "\n.", "\n\\&.").Replace(words)
}
