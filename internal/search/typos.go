package search

import (
	"cmp"
	"slices"
	"strings"
)

const (
	minTypoLetters = 5 // in a shorter word, one letter makes another word
	maxTypos       = 4 // words corrected in one query
	maxCompletions = 12
	maxOptions     = 400 // looked up, to pick those from
)

// correct replaces words that no solution has by the likeliest that is one slip away.
func (l *Library) correct(q *question) {
	if q.isLog { // programs make no slips
		return
	}
	tried := 0
	for _, t := range q.terms {
		word := string(appendFolded(nil, t.word))
		if t.found > 0 || !mayBeTypo(t, word) {
			continue
		}
		if tried++; tried > maxTypos {
			return
		}
		best, most := l.likeliest(q, word)
		if best != "" && q.byText[best] == nil {
			t.text, t.found, t.guessed = best, most, true
			t.register = q.tokens.stems.registerOf(best)
			t.emphasis *= guessWeight * registerWeight(t.register)
			t.rarity = rarity(t, l.Len())
			q.byText[best] = t
		}
	}
}

// likeliest picks the commonest term among a word's slips. Most of those begin
// as the word does, so one read of the dictionary rules nearly all of them out.
func (l *Library) likeliest(q *question, word string) (best string, most int) {
	beginnings := map[string]bool{}
	for text := range l.index.Terms(word[:2]) {
		// A stem's last letter may not be the word's: copy, copi.
		if len(text) >= 4 && len(text) <= len(word)+1 && isNear(text, word) {
			beginnings[text[:len(text)-1]] = true
		}
	}
	tried := map[string]bool{}
	for _, slip := range slips(word) {
		possible := slip[:2] != word[:2]
		for end := len(slip); end >= max(3, len(slip)-7) && !possible; end-- {
			possible = beginnings[slip[:end]]
		}
		if !possible || isFiller(slip) {
			continue
		}
		if text := q.tokens.stems.cut(slip); !tried[text] && (slip[:2] != word[:2] || beginnings[text[:len(text)-1]]) {
			tried[text] = true
			if found := l.index.Frequency(text); found > most {
				best, most = text, found
			}
		}
	}
	return best, most
}

// isNear reports whether a stem has at most two letters that the word lacks.
func isNear(stem, word string) bool {
	strange := 0
	for i := range len(stem) {
		if strings.IndexByte(word, stem[i]) < 0 {
			strange++
		}
	}
	return strange <= 2
}

func mayBeTypo(t *term, word string) bool {
	return t.kind.isWord() && t.register == registerSubject && minTypoLetters <= len(word) && len(word) <= 24 &&
		!strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// slips lists the words that differ by one letter missing, extra, wrong, or
// swapped with the next.
func slips(word string) []string {
	var all []string
	for i := range len(word) + 1 {
		before, after := word[:i], word[i:]
		if len(after) > 1 {
			all = append(all, before+after[1:2]+after[:1]+after[2:])
		}
		// Another first letter seldom is a slip, and often another word: "locket", "socket".
		if i == 0 {
			continue
		}
		letters := "abcdefghijklmnopqrstuvwxyz"
		if i == 1 { // where each costs a look-up
			letters = "aeioulrh"
		}
		for _, letter := range letters {
			all = append(all, before+string(letter)+after)
			if after != "" {
				all = append(all, before+string(letter)+after[1:])
			}
		}
		if after != "" {
			all = append(all, before+after[1:])
		}
	}
	return all
}

// complete adds the commonest terms that begin with the word being typed.
func (l *Library) complete(q *question, line string) {
	var last token
	q.tokens.scan(line, func(tok token) {
		if tok.end == len(line) && (tok.kind.isWord() || tok.kind == kindFiller) {
			last = tok
		}
	})
	word := line[last.start:last.end]
	typed := string(appendFolded(nil, word))
	if len(typed) < 2 {
		return
	}
	var options []*term
	// Stems are shorter than their words, so "connecti" has to find "connect".
	for _, text := range slices.Compact(slices.Sorted(l.index.Terms(typed[:max(len(typed)-3, min(len(typed), 4))]))) {
		longer := strings.HasPrefix(text, typed)
		if (longer || strings.HasPrefix(typed, text)) && q.byText[text] == nil && !strings.ContainsAny(text, "./:") && !isFiller(text) && len(options) < maxOptions {
			options = append(options, &term{text: text, word: word, found: l.index.Frequency(text), guessed: true})
		}
	}
	slices.SortStableFunc(options, func(a, b *term) int { return cmp.Compare(b.found, a.found) })
	for _, t := range firstOf(options, maxCompletions) {
		// A rare completion is no likelier than a common one, so all weigh the same.
		t.emphasis, t.rarity = guessWeight/2, rarity(options[0], l.Len())
		q.byText[t.text] = t
		q.terms = append(q.terms, t)
	}
}
