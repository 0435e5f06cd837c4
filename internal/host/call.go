package host

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// Action is what a tool does, whatever the host calls it.
type Action string

// The actions that matter to us. Any other tool has the empty action.
const (
	Run      Action = "run"
	Read     Action = "read"
	Edit     Action = "edit"
	Research Action = "research" // on the web
	Capture  Action = "capture"  // our own MCP tools that write a solution
)

// Outcome is how a call ended, as far as the host says.
type Outcome int

// The outcomes.
const (
	Unreported Outcome = iota // it has not run yet, or the host does not tell
	Succeeded                 // which a pipeline also claims when its first command failed
	Failed
	Interrupted // by the person, or never allowed to run
)

// Call is one use of a tool.
type Call struct {
	ID      string
	Action  Action
	Command string   // Run
	Changes []Change // Edit; for Read, only the path
	Output  string   // Run
	Outcome Outcome
}

// Change is text replaced in a file. Old is empty when the file was written whole.
type Change struct {
	Path     string
	Old, New string
}

// toolInput is the union of the arguments that we use from all hosts' tools.
type toolInput struct {
	Command      Command `json:"command"`
	FilePath     string  `json:"file_path"`
	AbsolutePath string  `json:"absolute_path"`
	NotebookPath string  `json:"notebook_path"`
	Old          string  `json:"old_string"`
	New          string  `json:"new_string"`
	Content      string  `json:"content"`
	Edits        []struct {
		Old string `json:"old_string"`
		New string `json:"new_string"`
	} `json:"edits"`
}

// NewCall interprets a tool's name and JSON arguments.
func NewCall(id, tool string, arguments []byte) Call {
	call := Call{ID: id, Action: ActionOf(tool)}
	var in toolInput
	if call.Action == "" || Decode(arguments, &in) != nil {
		return call
	}
	path := cmp.Or(in.FilePath, in.AbsolutePath, in.NotebookPath)
	switch {
	case call.Action == Run:
		call.Command = string(in.Command)
	case tool == "apply_patch":
		call.Changes = ParsePatch("", string(in.Command))
	case len(in.Edits) > 0:
		for _, edit := range in.Edits {
			call.Changes = append(call.Changes, Change{path, edit.Old, edit.New})
		}
	case path != "":
		call.Changes = []Change{{path, in.Old, cmp.Or(in.New, in.Content)}}
	}
	return call
}

// ActionOf classifies a tool by any host's name for it.
func ActionOf(tool string) Action {
	switch tool {
	case "Bash", "PowerShell", "run_shell_command":
		return Run
	case "Read", "read_file":
		return Read
	case "Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch", "replace", "write_file":
		return Edit
	case "WebSearch", "WebFetch", "google_web_search", "web_fetch":
		return Research
	case "mcp__compound__capture", "mcp__compound__update", "mcp_compound_capture", "mcp_compound_update":
		return Capture
	}
	return ""
}

// Command is a shell command line. In JSON it is a string, or an argument
// list such as ["/bin/bash", "-lc", "make"].
type Command string

// UnmarshalJSON accepts both forms, and reads anything else as no command.
func (c *Command) UnmarshalJSON(data []byte) error {
	var line string
	var words []string
	switch {
	case json.Unmarshal(data, &line) == nil:
		*c = Command(line)
	case json.Unmarshal(data, &words) != nil:
	case len(words) >= 3 && strings.HasSuffix(words[0], "sh"), len(words) >= 3 && words[len(words)-2] == "-Command":
		*c = Command(words[len(words)-1])
	default:
		*c = Command(strings.Join(words, " "))
	}
	return nil
}

func (p *payload) call() Call {
	call := NewCall(p.CallID, p.Tool, p.Input)
	if call.Action != Run {
		return call
	}
	var response struct {
		Stdout      string `json:"stdout"`
		Stderr      string `json:"stderr"`
		Interrupted bool   `json:"interrupted"`
		ForModel    string `json:"llmContent"`
	}
	switch {
	case p.Interrupted:
		call.Outcome = Interrupted
	case p.Error != "":
		call.Output, _ = ClaudeFailure(p.Error)
		call.Outcome = Failed
	case len(p.Response) == 0:
	case p.Response[0] == '"': // Codex, which gives no exit code
		_ = json.Unmarshal(p.Response, &call.Output) // already checked as part of the payload
	case Decode(p.Response, &response) != nil, response.Interrupted:
		call.Outcome = Interrupted
	case response.ForModel != "":
		call.Output, call.Outcome = GeminiResult(response.ForModel)
	default:
		call.Output, call.Outcome = strings.TrimSpace(response.Stdout+"\n"+response.Stderr), Succeeded
	}
	return call
}

// ClaudeFailure takes the "Exit code N" line off a failed command's result,
// and reports whether there was one.
func ClaudeFailure(result string) (output string, exited bool) {
	first, rest, _ := strings.Cut(result, "\n")
	if strings.HasPrefix(strings.TrimPrefix(first, "Error: "), "Exit code ") {
		return rest, true
	}
	return result, false
}

// GeminiResult takes a command's own output and exit status out of the report
// that Gemini CLI gives its model.
func GeminiResult(report string) (string, Outcome) {
	report = strings.TrimSpace(StripInjected(report))
	report = strings.TrimPrefix(report, "<untrusted_context>")
	report = strings.TrimSpace(strings.TrimSuffix(report, "</untrusted_context>"))
	if strings.HasPrefix(report, "Command was cancelled by user") {
		return "", Interrupted
	}
	outcome := Succeeded
	for { // the trailer is read from the end, as the output may hold such lines too
		at := strings.LastIndexByte(report, '\n')
		label, value, _ := strings.Cut(report[at+1:], ": ")
		if at < 0 || (label != "Exit Code" && label != "Signal" && label != "Background PIDs" && label != "Process Group PGID") {
			break
		}
		if code, _ := strconv.Atoi(value); code != 0 && (label == "Exit Code" || label == "Signal") {
			outcome = Failed
		}
		report = report[:at]
	}
	if report = strings.TrimPrefix(report, "Output: "); report == "(empty)" {
		report = ""
	}
	return report, outcome
}

// ParsePatch lists the changes of a Codex patch, one a file. Given a path, it
// reads the hunks of that file's unified diff instead.
func ParsePatch(path, patch string) []Change {
	var changes []Change
	var removed, added strings.Builder
	finish := func() {
		if path != "" {
			changes = append(changes, Change{path, removed.String(), added.String()})
		}
		removed.Reset()
		added.Reset()
	}
	for line := range strings.Lines(patch) {
		switch label, value, _ := strings.Cut(line, ": "); {
		case label == "*** Add File" || label == "*** Update File" || label == "*** Delete File":
			finish()
			path = strings.TrimSpace(value)
		case strings.HasPrefix(line, "--- a/"), strings.HasPrefix(line, "+++ b/"):
		case line[0] == '-':
			removed.WriteString(line[1:])
		case line[0] == '+':
			added.WriteString(line[1:])
		}
	}
	finish()
	return changes
}
