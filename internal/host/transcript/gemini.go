package transcript

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"slices"
	"strconv"

	"compound/internal/host"
)

// maxSeen is how many steps back a record that is written again is recognised.
const maxSeen = 512

type geminiRecord struct {
	Session string       `json:"sessionId"`
	ID      string       `json:"id"`
	Type    string       `json:"type"`
	Content content      `json:"content"`
	Calls   []geminiCall `json:"toolCalls"`
}

type geminiCall struct {
	Name   string          `json:"name"`
	Args   json.RawMessage `json:"args"`
	Status string          `json:"status"`
	Result []struct {
		Function struct {
			Response struct {
				Output string `json:"output"`
			} `json:"response"`
		} `json:"functionResponse"`
	} `json:"result"`
}

// gemini reads a record. A message is written again, whole, each time it
// grows, so each of its parts is reported when it first appears complete.
func (c *Cursor) gemini(line []byte, visit func(Step)) {
	var r geminiRecord
	if host.Decode(line, &r) != nil {
		return
	}
	c.Session = cmp.Or(r.Session, c.Session)
	kind := Said
	switch r.Type {
	case "user":
		kind = Asked
	case "gemini":
	default:
		return
	}
	if text := r.Content.text(); text != "" && c.isNew(r.ID, text) {
		visit(Step{Kind: kind, Text: text})
	}
	for i, logged := range r.Calls {
		if call, ended := logged.call(); ended && call.Action != "" && c.isNew(r.ID, strconv.Itoa(i)) {
			visit(Step{Kind: Called, Call: call})
		}
	}
}

func (c *Cursor) isNew(id, part string) bool {
	sum := crc32.ChecksumIEEE([]byte(id + "\x00" + part))
	if slices.Contains(c.Seen, sum) {
		return false
	}
	c.Seen = append(c.Seen[max(0, len(c.Seen)-maxSeen+1):], sum)
	return true
}

func (g geminiCall) call() (call host.Call, ended bool) {
	call = host.NewCall("", g.Name, g.Args)
	switch {
	case g.Status == "error" || g.Status == "cancelled": // the tool did not run; a failed command is a "success"
		call.Outcome = host.Interrupted
	case g.Status != "success":
		return call, false
	case call.Action != host.Run:
		call.Outcome = host.Succeeded
	case len(g.Result) == 0:
		return call, false
	default:
		call.Output, call.Outcome = host.GeminiResult(g.Result[0].Function.Response.Output)
	}
	return call, true
}
