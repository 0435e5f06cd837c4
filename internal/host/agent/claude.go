package agent

import (
	"cmp"
	"encoding/json"
	"strings"
)

func claude() driver {
	return driver{
		npmPackage:  "@anthropic-ai/claude-code",
		loginHint:   "run `claude` and log in with /login, or set ANTHROPIC_API_KEY",
		trustHint:   "run `claude` here once and trust the folder",
		takesSchema: true,
		prepare:     noScratch,
		args:        claudeArgs,
		parse:       parseClaude,
	}
}

func claudeArgs(req Request, _ string) []string {
	args := []string{"-p", "--output-format", "json"}
	if req.Schema != nil {
		args = append(args, "--json-schema", compact(req.Schema))
	}
	if req.Edit {
		// The user's own hooks and permission rules stay in force.
		return append(args, "--permission-mode", "acceptEdits")
	}
	const readers = "Read,Grep,Glob"
	return append(args, "--tools", readers, "--allowedTools", readers, "--permission-mode", "dontAsk",
		"--no-session-persistence", "--strict-mcp-config", "--settings", `{"disableAllHooks":true}`)
}

type claudeResult struct {
	Type       string          `json:"type"`
	Subtype    string          `json:"subtype"`
	IsError    bool            `json:"is_error"`
	Result     string          `json:"result"`
	Errors     []string        `json:"errors"`
	Structured json.RawMessage `json:"structured_output"`
	Cost       *float64        `json:"total_cost_usd"`
	Usage      struct {
		Input        int `json:"input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
		CacheRead    int `json:"cache_read_input_tokens"`
		Output       int `json:"output_tokens"`
	} `json:"usage"`
}

func parseClaude(stdout, _ string) reply {
	var out claudeResult
	var messages []claudeResult // with the verbose setting on, the result is the last of a list
	if json.Unmarshal([]byte(stdout), &messages) == nil && len(messages) > 0 {
		out = messages[len(messages)-1]
	} else if json.Unmarshal(objectIn(stdout), &out) != nil {
		return reply{text: stdout}
	}
	r := reply{text: out.Result, usage: Usage{
		InputTokens:  out.Usage.Input + out.Usage.CacheWritten + out.Usage.CacheRead,
		OutputTokens: out.Usage.Output,
		CostUSD:      out.Cost,
	}}
	if string(out.Structured) != "null" {
		r.structured = out.Structured
	}
	// Giving up on the schema is a bad answer, to be asked for again, not a failed run.
	r.gaveUp = out.Subtype == "error_max_structured_output_retries"
	if out.IsError {
		r.failure = cmp.Or(out.Result, strings.Join(out.Errors, "; "), out.Subtype, "it gave no reason")
	}
	return r
}
