package host

import (
	"bytes"
	"encoding/json"
)

// Reply is a hook's answer. It can add text, but never change or refuse a tool call.
type Reply struct {
	Context string // for the model
	Notice  string // for the person
	Request string // at Stop: one more thing for the agent to do
}

type wireReply struct {
	Output   *wireOutput `json:"hookSpecificOutput,omitempty"`
	Notice   string      `json:"systemMessage,omitempty"`
	Decision string      `json:"decision,omitempty"`
	Reason   string      `json:"reason,omitempty"`
}

type wireOutput struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// Encode gives the reply as the event's host reads it; nothing for an empty one.
func (r Reply) Encode(event Event) []byte {
	wire := wireReply{Notice: r.Notice}
	// At Stop, context would force another turn; at the end, it prints an error.
	if r.Context != "" && event.Kind != Stop && event.Kind != End {
		wire.Output = &wireOutput{event.Name, r.Context}
	}
	if r.Request != "" && event.Kind == Stop {
		wire.Decision, wire.Reason = "block", r.Request
	}
	if wire == (wireReply{}) {
		return nil
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(wire) // strings cannot fail
	return out.Bytes()
}
