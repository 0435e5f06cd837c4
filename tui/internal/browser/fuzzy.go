package browser

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"
	"golang.org/x/text/unicode/norm"

	"compound/corpus"
	"compound/internal/search"
)

// name is what a solution is called, folded for matching.
type name struct{ title, others string }

func namesOf(all []*corpus.Solution) []name {
	names := make([]name, len(all))
	for i, s := range all {
		names[i] = name{fold(s.Title), fold(strings.Join(s.Tags, " ") + " " + strings.TrimSuffix(path.Base(s.Rel), ".md"))}
	}
	return names
}

// fold drops case and accents, one character for one, so that places in the result are places in the text.
func fold(words string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0xc0 && r < 0x250 {
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		}
		return unicode.ToLower(r)
	}, words)
}

const (
	mostFuzzyWords = 6
	// The library's score overflows on a longer run, which is no abbreviation anyway.
	longestFuzzyWord = 24
	// A match below this has its letters strewn about, as almost any long title does.
	tight = 0.35
)

// fuzzyWords splits a query, unless it is a sentence or a log, which only the index can make sense of.
func fuzzyWords(query search.Query) []string {
	words := strings.Fields(fold(strings.ReplaceAll(query.Text(), `"`, "")))
	if len(words) > mostFuzzyWords || strings.Contains(query.Text(), "\n") {
		return nil
	}
	return words
}

// fit says from 0 to 1 how well a name matches the worst-fitting of some words, in any order.
func (n name) fit(words []string) float64 {
	worst := 1.0
	for _, word := range words {
		inTitle, _ := match(word, n.title)
		if inTitle < 0.8 {
			elsewhere, _ := match(word, n.others)
			inTitle = max(inTitle, 0.85*elsewhere)
		}
		if worst = min(worst, inTitle); worst == 0 {
			break
		}
	}
	return worst
}

func startsWord(text string, at int) bool {
	r, _ := utf8.DecodeLastRuneInString(text[:at])
	return at == 0 || !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// match finds a word in a folded text, and gives the bytes at which its letters stand.
func match(word, text string) (fit float64, places []int) {
	inside := -1
	for at := 0; ; at++ {
		found := strings.Index(text[at:], word)
		if at += found; found < 0 {
			break
		} else if startsWord(text, at) {
			return 1, letters(word, at)
		} else if inside < 0 {
			inside = at
		}
	}
	if inside >= 0 {
		return 0.7, letters(word, inside)
	}
	// The library takes the first letters that fit, so it is also tried from each later word that begins rightly.
	for at, tries := 0, 0; len(word) <= longestFuzzyWord && tries < 4 && isSubsequence(word, text[at:]); tries++ {
		for _, m := range fuzzy.FindNoSort(word, []string{text[at:]}) {
			for i := range m.MatchedIndexes {
				m.MatchedIndexes[i] += at
			}
			if closeness := tightness(text, m.MatchedIndexes); closeness > fit {
				fit, places = closeness, m.MatchedIndexes
			}
		}
		next := strings.Index(text[at:], " "+word[:1])
		if at += next + 1; next < 0 {
			break
		}
	}
	return fit, places
}

func letters(word string, at int) []int {
	places := make([]int, 0, len(word))
	for i := range word {
		places = append(places, at+i)
	}
	return places
}

func isSubsequence(word, text string) bool {
	for _, r := range word {
		at := strings.IndexRune(text, r)
		if at < 0 {
			return false
		}
		text = text[at+utf8.RuneLen(r):]
	}
	return true
}

// tightness favours abbreviations: letters that begin a word, or follow closely within one.
func tightness(text string, places []int) float64 {
	var strain float64
	for i, at := range places {
		switch {
		case i > 0 && at == places[i-1]+1:
		case startsWord(text, at):
			if i > 0 {
				strain += 0.1 * float64(strings.Count(text[places[i-1]:at], " "))
			}
		case i > 0 && at-places[i-1] <= 4 && !strings.Contains(text[places[i-1]:at], " "):
			strain += 0.12
		default:
			strain += 0.9
		}
	}
	return 0.65 / (1 + strain)
}

// fuzzyRanges gives the bytes of a title that the words match.
func fuzzyRanges(words []string, title string) []search.Range {
	folded := fold(title)
	var starts []int
	for at := range title {
		starts = append(starts, at)
	}
	starts = append(starts, len(title))
	var ranges []search.Range
	for _, word := range words {
		fit, places := match(word, folded)
		for _, at := range places {
			if i := utf8.RuneCountInString(folded[:at]); fit >= tight || len(words) == 1 {
				ranges = append(ranges, search.Range{Start: starts[i], End: starts[i+1]})
			}
		}
	}
	return ranges
}
