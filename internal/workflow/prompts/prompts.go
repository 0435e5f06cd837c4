// Package prompts holds what each agent of the phases is told. A prompt is plain
// Markdown with no template fields: the conductor puts the task and the recalled
// solutions after it, so an override cannot leave them out by mistake.
package prompts

import (
	"embed"
	"strings"
)

//go:embed text skills
var files embed.FS

// Names lists the prompts, each of which a file NAME.md can override.
func Names() []string {
	entries, _ := files.ReadDir("text") // embedded, so always there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".md")
	}
	return names
}

// Builtin returns the prompt that ships under one of Names.
func Builtin(name string) string { return embedded("text/" + name + ".md") }

func embedded(path string) string {
	data, err := files.ReadFile(path)
	if err != nil {
		panic(err) // only a wrong name in our own code
	}
	return strings.TrimSpace(string(data))
}
