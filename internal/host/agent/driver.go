package agent

import (
	"encoding/json"

	"compound/internal/host"
)

// A driver is everything that differs between the CLIs.
type driver struct {
	npmPackage  string
	loginHint   string
	trustHint   string
	takesSchema bool // has a flag for it; otherwise it goes in the prompt

	// prepare returns a temporary folder for the run, or "" if it needs none.
	prepare func(Request) (scratch string, err error)
	args    func(req Request, scratch string) []string
	parse   func(stdout, scratch string) reply
}

// A reply is one run's output, in neutral terms.
type reply struct {
	text       string
	structured json.RawMessage // an answer that the host kept apart from the text
	failure    string          // why the host says that the run failed
	gaveUp     bool            // the host itself found no answer that fits the schema
	usage      Usage
}

func driverFor(name host.Name) (driver, bool) {
	switch name {
	case host.Claude:
		return claude(), true
	case host.Codex:
		return codex(), true
	case host.Gemini:
		return gemini(), true
	}
	return driver{}, false
}

func noScratch(Request) (string, error) { return "", nil }
