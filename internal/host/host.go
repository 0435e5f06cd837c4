// Package host hides what differs between Claude Code, Codex and Gemini CLI:
// which hooks each must be given, what it sends them and what it accepts back.
// The rest of the program sees one neutral [Event] and one [Reply].
package host

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Name identifies a host, and is also the name of its program.
type Name string

// The supported hosts.
const (
	Claude Name = "claude"
	Codex  Name = "codex"
	Gemini Name = "gemini"
)

// Names lists the supported hosts, in order of preference.
func Names() []Name { return []Name{Claude, Codex, Gemini} }

// Parse reads a host's name as a person would type it.
func Parse(name string) (Name, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "claude", "claude-code":
		return Claude, nil
	case "codex":
		return Codex, nil
	case "gemini", "gemini-cli":
		return Gemini, nil
	}
	return "", fmt.Errorf("host %q is not one of claude, codex, gemini", name)
}

// Title is the host's product name.
func (n Name) Title() string {
	switch n {
	case Claude:
		return "Claude Code"
	case Codex:
		return "Codex"
	case Gemini:
		return "Gemini CLI"
	}
	return string(n)
}

// UserDir is the folder where the host keeps this user's settings and
// transcripts, such as ~/.claude. It need not exist.
func (n Name) UserDir() (string, error) {
	switch {
	case n == Claude && os.Getenv("CLAUDE_CONFIG_DIR") != "":
		return os.Getenv("CLAUDE_CONFIG_DIR"), nil
	case n == Codex && os.Getenv("CODEX_HOME") != "":
		return os.Getenv("CODEX_HOME"), nil
	case n == Gemini && os.Getenv("GEMINI_CLI_HOME") != "":
		return filepath.Join(os.Getenv("GEMINI_CLI_HOME"), ".gemini"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, "."+string(n)), nil
}
