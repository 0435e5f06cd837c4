package agent

import (
	"cmp"
	"encoding/json"
)

func gemini() driver {
	return driver{
		npmPackage: "@google/gemini-cli",
		loginHint:  "run `gemini` and log in, or set GEMINI_API_KEY",
		trustHint:  "run `gemini` here once and trust the folder",
		prepare:    noScratch,
		args:       geminiArgs,
		parse:      parseGemini,
	}
}

func geminiArgs(req Request, _ string) []string {
	// Headless, the default mode offers no tool that needs approval. It is named
	// because the user's settings may choose a wider one.
	mode := "default"
	if req.Edit {
		mode = "auto_edit"
	}
	return []string{"-o", "json", "--approval-mode", mode}
}

type geminiResult struct {
	Response string `json:"response"`
	Error    *struct {
		Message string `json:"message"`
	} `json:"error"`
	Stats struct {
		Models map[string]struct {
			Tokens struct {
				Prompt     int `json:"prompt"`
				Candidates int `json:"candidates"`
				Thoughts   int `json:"thoughts"`
			} `json:"tokens"`
		} `json:"models"`
	} `json:"stats"`
}

func parseGemini(stdout, _ string) reply {
	var out geminiResult
	if json.Unmarshal(objectIn(stdout), &out) != nil {
		return reply{text: stdout}
	}
	r := reply{text: out.Response}
	if out.Error != nil {
		r.failure = cmp.Or(out.Error.Message, "it gave no reason")
	}
	for _, model := range out.Stats.Models {
		r.usage.Add(Usage{InputTokens: model.Tokens.Prompt, OutputTokens: model.Tokens.Candidates + model.Tokens.Thoughts})
	}
	return r
}

// errorIn reads the JSON error that Gemini CLI prints on standard error.
func errorIn(stderr string) string { return parseGemini(stderr, "").failure }
