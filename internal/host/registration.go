package host

import (
	"encoding/json"
	"time"
)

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

// ProbeAnswer starts the systemMessage with which a working hook answers a
// [Sample]. When the hook ran but failed, ProbeFailure and the cause do.
const (
	ProbeAnswer  = "compound hook: ok"
	ProbeFailure = "compound hook failed: "
)

const probeSession = "compound-doctor-probe"

// Sample is a payload for trying an installed hook in dir. The hook does the
// event's work, but records no use, firing, error or draft.
func Sample(event, dir string) []byte {
	p := payload{Session: probeSession, Dir: dir, Event: event}
	switch KindOf(event) {
	case Start:
		p.Source = "startup"
	case Prompt:
		p.Prompt = "Why does the build fail?"
	case Tool:
		p.Tool = "Bash"
		p.Input = json.RawMessage(`{"command":"make"}`)
		p.Response = json.RawMessage(`"make: *** [all] Error 1"`)
	}
	data, _ := json.Marshal(p) // strings and valid JSON cannot fail
	return data
}
