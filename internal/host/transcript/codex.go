package transcript

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"compound/internal/host"
)

type codexRecord struct {
	Type    string `json:"type"`
	Payload struct {
		Type    string    `json:"type"`
		Session string    `json:"id"`
		Dir     string    `json:"cwd"`
		Source  string    `json:"source"`
		Item    codexItem `json:"item"`
	} `json:"payload"`
}

type codexItem struct {
	Type     string       `json:"type"`
	ID       string       `json:"id"`
	Status   string       `json:"status"`
	Content  content      `json:"content"`
	Command  host.Command `json:"command"`
	Output   string       `json:"aggregated_output"`
	ExitCode *int         `json:"exit_code"`
	Server   string       `json:"server"`
	Tool     string       `json:"tool"`
	Changes  map[string]struct {
		Type    string `json:"type"`
		Content string `json:"content"`
		Diff    string `json:"unified_diff"`
	} `json:"changes"`
}

func (c *Cursor) codex(line []byte, visit func(Step)) {
	var r codexRecord
	if !mentions(line, `"item_completed"`, `"session_meta"`) || host.Decode(line, &r) != nil {
		return
	}
	if r.Type == "session_meta" && c.Session == "" {
		c.Session, c.Dir = r.Payload.Session, r.Payload.Dir
		c.Attended = r.Payload.Source == "cli" || r.Payload.Source == "vscode"
	}
	if r.Payload.Type != "item_completed" {
		return
	}
	switch item := r.Payload.Item; item.Type {
	case "UserMessage", "HookPrompt":
		visit(Step{Kind: Asked, Text: item.Content.text()})
	case "AgentMessage":
		tell(Said, item.Content, visit)
	default:
		if call := item.call(); call.Action != "" {
			visit(Step{Kind: Called, Call: call})
		}
	}
}

func (item codexItem) call() host.Call {
	call := host.Call{ID: item.ID, Outcome: item.outcome()}
	switch item.Type {
	case "CommandExecution":
		call.Action, call.Command, call.Output = host.Run, string(item.Command), host.StripInjected(item.Output)
	case "WebSearch":
		call.Action = host.Research
	case "McpToolCall":
		call.Action = host.ActionOf("mcp__" + item.Server + "__" + item.Tool)
	case "FileChange":
		call.Action = host.Edit
		for _, path := range slices.Sorted(maps.Keys(item.Changes)) {
			switch change := item.Changes[path]; change.Type {
			case "add":
				call.Changes = append(call.Changes, host.Change{Path: path, New: change.Content})
			case "delete":
				call.Changes = append(call.Changes, host.Change{Path: path, Old: change.Content})
			default:
				call.Changes = append(call.Changes, host.ParsePatch(path, change.Diff)...)
			}
		}
	}
	return call
}

func (item codexItem) outcome() host.Outcome {
	switch {
	case item.Status == "declined":
		return host.Interrupted
	case item.Status == "failed", item.ExitCode != nil && *item.ExitCode != 0:
		return host.Failed
	}
	return host.Succeeded
}

// CodexOutcome looks up how a command has just ended. Codex leaves the exit
// code out of a hook's input, but has logged it by then.
func CodexOutcome(path, callID string) host.Outcome {
	f, err := Open(path)
	if err != nil {
		return host.Unreported
	}
	defer f.Close()
	info, err := f.file.Stat()
	if err != nil {
		return host.Unreported
	}
	tail := make([]byte, min(info.Size(), 512<<10))
	n, _ := f.file.ReadAt(tail, info.Size()-int64(len(tail))) // what could be read is searched
	quotedID, _ := json.Marshal(callID)                       // a string cannot fail
	for _, line := range slices.Backward(bytes.Split(tail[:n], []byte("\n"))) {
		var r codexRecord
		if bytes.Contains(line, quotedID) && host.Decode(line, &r) == nil && r.Payload.Item.Type == "CommandExecution" && r.Payload.Item.ID == callID {
			return r.Payload.Item.outcome()
		}
	}
	return host.Unreported
}
