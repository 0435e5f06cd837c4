package render

import (
	"strings"
	"time"
)

// Past these bounds text is still shown, every line of it, but unformatted.
const (
	maxFormatted   = 256 << 10 // of a document
	maxRun         = 24 << 10  // of lines without a blank one: inline parsing is quadratic in it
	maxHighlighted = 32 << 10  // of a code block
	maxDepth       = 12        // of quotes and lists
	timeBudget     = 2 * time.Second
)

// part is a stretch of a document, and whether it is safe to parse.
type part struct {
	text string
	tame bool
}

// split cuts a document at blank lines around whatever is out of bounds.
func split(source string) []part {
	var parts []part
	partStart, runStart, at := 0, 0, 0
	fence, deep := "", false
	endRun := func(isCode bool) {
		if deep || at > maxFormatted || !isCode && at-runStart > maxRun {
			parts = append(parts, part{source[partStart:runStart], true}, part{source[runStart:at], false})
			partStart = at
		}
		runStart, deep = at, false
	}
	for line := range strings.Lines(source) {
		if at > maxFormatted {
			break
		}
		trimmed := strings.TrimSpace(line)
		if fence == "" && fenceOf(trimmed) != "" {
			endRun(false)
		}
		at += len(line)
		switch {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
				endRun(true)
			}
		case trimmed == "":
			endRun(false)
		default:
			fence = fenceOf(trimmed)
			deep = deep || depth(line) > maxDepth
		}
	}
	at = len(source)
	endRun(fence != "")
	return append(parts, part{source[partStart:], true})
}

// fenceOf gives the fence that a trimmed line opens, if it opens one.
func fenceOf(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

// depth counts the quote and list markers that a line begins with.
func depth(line string) int {
	n := 0
	for {
		line = strings.TrimLeft(line, " \t0123456789")
		switch {
		case strings.HasPrefix(line, ">"):
		case len(line) > 1 && strings.IndexByte("-+*.)", line[0]) >= 0 && (line[1] == ' ' || line[1] == '\t'):
		default:
			return n
		}
		n, line = n+1, line[1:]
	}
}
