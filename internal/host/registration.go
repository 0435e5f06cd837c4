package host

import "time"

// Registration is one entry that a host's settings need.
type Registration struct {
	Event   string // the host's name for it
	Matcher string // a regular expression over tool names; "" matches everything
	Timeout int    // in the host's own unit
}

// Registrations lists the hooks that give every moment the host allows.
// SessionStart has no matcher, so it also fires after compaction.
func (n Name) Registrations() []Registration {
	const seconds = 5
	switch n {
	case Codex:
		return []Registration{
			{"SessionStart", "", seconds},
			{"UserPromptSubmit", "", seconds},
			{"PostToolUse", "Bash|apply_patch", seconds},
			{"Stop", "", seconds},
			{"SessionEnd", "", 3}, // the most that Codex allows
		}
	case Gemini:
		milliseconds := int((seconds * time.Second).Milliseconds())
		return []Registration{
			{"SessionStart", "", milliseconds},
			{"BeforeAgent", "", milliseconds},
			{"AfterTool", "run_shell_command|read_file|replace|write_file", milliseconds},
			{"AfterAgent", "", milliseconds},
			{"SessionEnd", "", milliseconds},
		}
	}
	return []Registration{
		{"SessionStart", "", seconds},
		{"UserPromptSubmit", "", seconds},
		{"PostToolUse", "Bash|PowerShell|Read|Edit|MultiEdit|Write|NotebookEdit", seconds},
		{"PostToolUseFailure", "Bash|PowerShell", seconds},
		{"Stop", "", seconds},
		{"SessionEnd", "", seconds},
	}
}
