package agent

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

const (
	codexSchemaFile = "schema.json"
	codexAnswerFile = "answer.txt"
)

func codex() driver {
	return driver{
		npmPackage:  "@openai/codex",
		loginHint:   "run `codex login`",
		trustHint:   "Codex edits only inside a git repository: run `git init`",
		takesSchema: true,
		prepare:     prepareCodex,
		args:        codexArgs,
		parse:       parseCodex,
	}
}

func codexArgs(req Request, scratch string) []string {
	args := []string{"exec", "--json"}
	if req.Edit {
		args = append(args, "-s", "workspace-write")
	} else {
		// The repository check protects against edits that cannot be undone; there are none here.
		args = append(args, "-s", "read-only", "--ephemeral", "--disable", "hooks", "--skip-git-repo-check")
	}
	if req.Schema != nil {
		args = append(args, "--output-schema", filepath.Join(scratch, codexSchemaFile))
	}
	return append(args, "-o", filepath.Join(scratch, codexAnswerFile), "-")
}

func prepareCodex(req Request) (string, error) {
	scratch, err := os.MkdirTemp("", "compound-codex-")
	if err != nil || req.Schema == nil {
		return scratch, err
	}
	if err := writeStrictSchema(filepath.Join(scratch, codexSchemaFile), req.Schema); err != nil {
		_ = os.RemoveAll(scratch)
		return "", err
	}
	return scratch, nil
}

// writeStrictSchema narrows a schema to what OpenAI's structured output accepts:
// every property required, and no others allowed.
func writeStrictSchema(path string, data json.RawMessage) error {
	var schema jsonschema.Schema
	if err := json.Unmarshal(data, &schema); err != nil {
		return err
	}
	var narrow func(*jsonschema.Schema)
	narrow = func(s *jsonschema.Schema) {
		if s.Items != nil {
			narrow(s.Items)
		}
		if s.Properties != nil {
			s.Required = slices.Sorted(maps.Keys(s.Properties))
			s.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}} // marshals as false
		}
		for _, property := range s.Properties {
			narrow(property)
		}
	}
	narrow(&schema)
	strict, err := json.Marshal(&schema)
	if err != nil {
		return err
	}
	return os.WriteFile(path, strict, 0o600)
}

type codexEvent struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Error   struct {
		Message string `json:"message"`
	} `json:"error"`
	Item struct {
		Type string `json:"type"`
		Text string `json:"text"`
	} `json:"item"`
	Usage struct {
		Input  int `json:"input_tokens"`
		Output int `json:"output_tokens"`
	} `json:"usage"`
}

func parseCodex(stdout, scratch string) reply {
	var r reply
	for line := range strings.Lines(stdout) {
		var event codexEvent
		if json.Unmarshal([]byte(line), &event) != nil {
			continue
		}
		switch event.Type {
		case "item.completed":
			if event.Item.Type == "agent_message" {
				r.text = event.Item.Text
			}
		case "error", "turn.failed":
			r.failure = cmp.Or(event.Error.Message, event.Message, "it gave no reason")
		case "turn.completed":
			r.failure = "" // an earlier error was a reconnection that worked
			r.usage.Add(Usage{InputTokens: event.Usage.Input, OutputTokens: event.Usage.Output})
		}
	}
	if last, err := os.ReadFile(filepath.Join(scratch, codexAnswerFile)); err == nil && len(last) > 0 {
		r.text = string(last)
	}
	return r
}
