package transcript

import (
	"cmp"
	"slices"
	"strings"

	"compound/internal/host"
)

// maxPending is above the number of calls that Claude Code makes at once.
const maxPending = 32

type claudeRecord struct {
	Type      string `json:"type"`
	Session   string `json:"sessionId"`
	Dir       string `json:"cwd"`
	Subagent  bool   `json:"isSidechain"`
	FromHost  bool   `json:"isMeta"`
	Summary   bool   `json:"isCompactSummary"`
	HostError bool   `json:"isApiErrorMessage"`
	Message   struct {
		Content content `json:"content"`
	} `json:"message"`
}

func (c *Cursor) claude(line []byte, visit func(Step)) {
	if !mentions(line, `"user"`, `"assistant"`) || c.unawaited(line) {
		return
	}
	var r claudeRecord
	if host.Decode(line, &r) != nil || r.Subagent || r.Summary || r.HostError {
		return
	}
	c.Session, c.Dir = cmp.Or(r.Session, c.Session), cmp.Or(c.Dir, r.Dir)
	switch r.Type {
	case "assistant":
		tell(Said, r.Message.Content, visit)
		for _, b := range r.Message.Content {
			if b.Type == "tool_use" {
				c.claudeCall(host.NewCall(b.ID, b.Name, b.Input), visit)
			}
		}
	case "user":
		for _, b := range r.Message.Content {
			if b.Type == "tool_result" {
				c.claudeResult(b, visit)
			}
		}
		if text := r.Message.Content.text(); text != "" {
			visit(Step{Kind: Asked, Text: claudeRequest(text, r.FromHost)})
		}
	}
}

// unawaited reports whether a line is a result that no call waits for. The
// files that the agent read are such, and are most of a transcript.
func (c *Cursor) unawaited(line []byte) bool {
	return mentions(line, `"tool_result"`) &&
		!slices.ContainsFunc(c.Pending, func(call host.Call) bool { return mentions(line, `"`+call.ID+`"`) })
}

func (c *Cursor) claudeCall(call host.Call, visit func(Step)) {
	switch call.Action {
	case "":
	case host.Read, host.Research:
		visit(Step{Kind: Called, Call: call})
	default:
		if len(c.Pending) >= maxPending {
			c.Pending = slices.Delete(c.Pending, 0, 1)
		}
		c.Pending = append(c.Pending, shortened(call))
	}
}

// shortened bounds what a waiting call keeps. The end of a long text is cut at
// a line, so that a secret is not left half recognisable.
func shortened(call host.Call) host.Call {
	const limit = 64 << 10
	head := func(text string) string {
		if len(text) <= limit {
			return text
		}
		return strings.Clone(text[:strings.LastIndexByte(text[:limit], '\n')+1])
	}
	call.Command = head(call.Command)
	for i, change := range call.Changes {
		call.Changes[i].Old, call.Changes[i].New = head(change.Old), head(change.New)
	}
	return call
}

func (c *Cursor) claudeResult(b block, visit func(Step)) {
	at := slices.IndexFunc(c.Pending, func(call host.Call) bool { return call.ID == b.CallID })
	if at < 0 {
		return
	}
	call := c.Pending[at]
	c.Pending = slices.Delete(c.Pending, at, at+1)
	output, exited := host.ClaudeFailure(host.StripInjected(string(b.Result)))
	switch {
	case !b.IsError && strings.HasPrefix(output, "Command running in background"):
		call.Outcome = host.Unreported
	case !b.IsError:
		call.Outcome = host.Succeeded
	case strings.Contains(output, "[Request interrupted by user"), !exited && refused(output):
		call.Outcome = host.Interrupted
	default:
		call.Outcome = host.Failed
	}
	if call.Action == host.Run {
		call.Output = output
	}
	visit(Step{Kind: Called, Call: call})
}

// refused reports whether an error is the host's own, for a call that never ran.
func refused(output string) bool {
	return slices.ContainsFunc([]string{"<tool_use_error>", "user doesn't want", "requires approval", "Permission to use", "requested permissions", "hook error", "was blocked"},
		func(phrase string) bool { return strings.Contains(output, phrase) })
}

// claudeRequest gives the person's own words in a user message.
func claudeRequest(text string, fromHost bool) string {
	if _, rest, isCommand := strings.Cut(text, "<command-args>"); isCommand && strings.HasPrefix(text, "<command-") {
		arguments, _, _ := strings.Cut(rest, "</command-args>")
		return strings.TrimSpace(arguments)
	}
	for _, prefix := range []string{"<command-", "<local-command-", "<bash-", "[Request interrupted", "Stop hook feedback:"} {
		fromHost = fromHost || strings.HasPrefix(text, prefix)
	}
	if fromHost {
		return ""
	}
	return text
}
