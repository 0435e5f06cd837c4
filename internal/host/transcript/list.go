package transcript

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"compound/internal/host"
)

// Listed is a transcript that a host keeps.
type Listed struct {
	Host    host.Name
	Path    string
	Size    int64
	ModTime time.Time
}

// List finds this user's transcripts, of every host and project.
func List() []Listed {
	var found []Listed
	for _, name := range host.Names() {
		dir, err := name.UserDir()
		if err != nil {
			continue
		}
		matches, _ := fs.Glob(os.DirFS(dir), pattern(name)) // the patterns are valid
		for _, match := range matches {
			path := filepath.Join(dir, match)
			if info, err := os.Stat(path); err == nil {
				found = append(found, Listed{name, path, info.Size(), info.ModTime()})
			}
		}
	}
	return found
}

func pattern(name host.Name) string {
	switch name {
	case host.Codex:
		return "sessions/*/*/*/*.jsonl"
	case host.Gemini:
		return "tmp/*/chats/*.jsonl"
	}
	return "projects/*/*.jsonl"
}

// FiledUnder reports whether the host keeps the transcript among those of
// sessions begun in dir. Codex files them by date, so it never does.
func (l Listed) FiledUnder(dir string) bool {
	folder := filepath.Dir(l.Path)
	switch l.Host {
	case host.Claude:
		return filepath.Base(folder) == strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return '-'
			}
			return r
		}, dir)
	case host.Gemini:
		root, err := os.ReadFile(filepath.Join(folder, "..", ".project_root"))
		return err == nil && strings.EqualFold(strings.TrimSpace(string(root)), dir)
	}
	return false
}
