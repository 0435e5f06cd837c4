package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Kind is what happened, whatever the host calls it.
type Kind int

// The kinds of event.
const (
	Unknown Kind = iota
	Start        // a session began, was resumed or was compacted
	Prompt       // the person submitted a prompt
	Tool         // a tool is about to run, or ran
	Stop         // the agent ended its turn
	End          // the session is over
)

// Event is one firing of a hook.
type Event struct {
	Host       Name
	Name       string // the host's name for the event, which a reply must repeat
	Kind       Kind
	Session    string
	Subagent   string // "" for the main agent
	Transcript string // a path, or ""
	Dir        string

	Forgot    bool   // Start: the agent no longer knows what it was told
	Prompt    string // Prompt: without text that hooks or the host added
	Call      Call   // Tool
	Continued bool   // Stop: this turn was itself forced by a Stop hook
}

// payload is the union of the fields that we use from all three hosts.
type payload struct {
	Session     string          `json:"session_id"`
	Transcript  string          `json:"transcript_path"`
	Dir         string          `json:"cwd"`
	Event       string          `json:"hook_event_name"`
	Subagent    string          `json:"agent_id"`
	Source      string          `json:"source"`
	Prompt      string          `json:"prompt"`
	Tool        string          `json:"tool_name"`
	CallID      string          `json:"tool_use_id"`
	Input       json.RawMessage `json:"tool_input"`
	Response    json.RawMessage `json:"tool_response"`
	Error       string          `json:"error"`
	Interrupted bool            `json:"is_interrupt"`
	Continued   bool            `json:"stop_hook_active"`
	Turn        string          `json:"turn_id"`   // only Codex sends it
	Timestamp   string          `json:"timestamp"` // only Gemini does
}

// ParseEvent reads a hook's input. The event is the one that the input names,
// else fallback, else SessionStart. An empty from is worked out from the input.
func ParseEvent(input []byte, from Name, fallback string) (Event, error) {
	input = bytes.TrimSpace(bytes.TrimPrefix(input, []byte("\xef\xbb\xbf")))
	if !bytes.HasPrefix(input, []byte("{")) {
		return Event{}, errors.New("the hook's input is not a JSON object")
	}
	var p payload
	if err := Decode(input, &p); err != nil {
		return Event{}, fmt.Errorf("the hook's input is not valid JSON: %w", err)
	}
	if from == "" {
		from = p.host()
	}
	name := p.Event
	if name == "" {
		name = from.eventName(cmp.Or(fallback, "SessionStart"))
	}
	event := Event{
		Host: from, Name: name, Kind: KindOf(name),
		Session: p.Session, Subagent: p.Subagent, Transcript: p.Transcript, Dir: p.Dir,
		Forgot:    p.Source == "compact" || p.Source == "clear",
		Prompt:    StripInjected(p.Prompt),
		Continued: p.Continued,
	}
	if event.Kind == Tool {
		event.Call = p.call()
	}
	return event, nil
}

// Decode is [json.Unmarshal] for what a host wrote. Hosts change between
// versions, so a field of an unexpected type is left out and the rest is kept.
func Decode[T any](data []byte, into *T) error {
	err := json.Unmarshal(data, into)
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
		return nil
	}
	return err
}

// host tells the sender from the payload's shape. The environment would
// mislead: Gemini sets Claude Code's variables, and agents start each other.
func (p *payload) host() Name {
	switch p.Event {
	case "BeforeAgent", "AfterAgent", "BeforeTool", "AfterTool", "PreCompress":
		return Gemini
	}
	switch {
	case p.Turn != "", p.Tool == "apply_patch", strings.HasPrefix(filepath.Base(p.Transcript), "rollout-"):
		return Codex
	case p.Tool == "Bash" && bytes.HasPrefix(p.Response, []byte(`"`)):
		return Codex
	case p.Timestamp != "":
		return Gemini
	}
	return Claude
}

// KindOf classifies an event by any host's name for it, in any case and with
// or without hyphens, or by the name of its moment.
func KindOf(event string) Kind {
	switch foldName(event) {
	case "sessionstart", "start":
		return Start
	case "userpromptsubmit", "beforeagent", "prompt":
		return Prompt
	case "pretooluse", "posttooluse", "posttoolusefailure", "aftertool", "error", "file":
		return Tool
	case "stop", "afteragent":
		return Stop
	case "sessionend", "end":
		return End
	}
	return Unknown
}

func foldName(event string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return r
	}, strings.ToLower(event))
}

// eventName spells an event from the command line as the host does.
func (n Name) eventName(typed string) string {
	folded, kind := foldName(typed), KindOf(typed)
	switch {
	case n == Claude && (folded == "error" || folded == "posttoolusefailure"):
		return "PostToolUseFailure"
	case n != Gemini && folded == "pretooluse":
		return "PreToolUse"
	}
	for _, r := range n.Registrations() {
		if KindOf(r.Event) == kind {
			return r.Event
		}
	}
	return typed
}

// Attended reports whether the host tells its hooks that a person is there.
// Only Claude Code does; Codex says so in its transcript, and Gemini nowhere.
func (e Event) Attended() bool {
	return e.Host == Claude && os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1"
}
