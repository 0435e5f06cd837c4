package search

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// kind says what a token stands for.
type kind uint8

const (
	kindWord   kind = iota // a word on its own, or two CJK characters
	kindPart               // one word of an identifier: "user" in getUserName
	kindWhole              // an identifier with its words joined: "getusername"
	kindLink               // two identifiers and the sign between them: "i18n.ts"
	kindGlyph              // one character of a longer CJK run
	kindNumber             // a number or an id, which differs from run to run
	kindFiller             // a word such as "the"
)

// isWord reports whether tokens of this kind follow one another in a phrase.
func (k kind) isWord() bool { return k == kindWord || k == kindPart }

// token is one searchable unit of a text.
type token struct {
	term       []byte // valid until the next token
	kind       kind
	start, end int // bytes of the text
}

// tokenizer splits prose and code alike into terms. It is not safe for
// concurrent use.
type tokenizer struct {
	stems stemmer
	emit  func(token)

	word, name, link []byte // folded text of the current word, identifier and link
}

// scan passes every token of text to emit.
func (t *tokenizer) scan(text string, emit func(token)) {
	t.scanWritten(text, func(tok token) { emit(t.stemmed(tok)) })
}

func (t *tokenizer) stemmed(tok token) token {
	if tok.kind.isWord() || tok.kind == kindWhole {
		stem := t.stems.of(tok.term)
		if tok.term = stem.term; stem.filler && tok.kind != kindWhole {
			tok.kind = kindFiller
		}
	}
	return tok
}

// scanWritten is scan without stemming.
func (t *tokenizer) scanWritten(text string, emit func(token)) {
	t.emit = emit
	for i := 0; i < len(text); {
		switch class, size := classAt(text, i); class {
		case classOther, classMark:
			i += size
		case classGlyph:
			i = t.scanGlyphs(text, i)
		default:
			i = t.scanChain(text, i)
		}
	}
}

// scanChain reads identifiers tied by ".", "/" or "::". Each neighbouring two
// make a term, so that the tail of a path finds the whole of it.
func (t *tokenizer) scanChain(text string, start int) int {
	end := t.scanIdentifier(text, start)
	for {
		sign, size := linkSign(text[end:])
		if size == 0 || !startsWord(text, end+size) {
			return skipContraction(text, end)
		}
		t.link = append(append(t.link[:0], t.name...), sign)
		next := end + size
		end = t.scanIdentifier(text, next)
		t.link = append(t.link, t.name...)
		if len(t.link) <= maxTermBytes {
			t.emit(token{t.link, kindLink, start, end})
		}
		start = next
	}
}

// scanIdentifier reads words tied by "_", "-" or a change of case, and leaves
// them joined in t.name: my_name, my-name and myName are one term.
func (t *tokenizer) scanIdentifier(text string, start int) int {
	t.name = t.name[:0]
	for i := start; ; {
		end := wordEnd(text, i)
		next := end
		for next < len(text) && text[next] == '_' {
			next++
		}
		if next == end && next < len(text) && text[next] == '-' {
			next++
		}
		more := startsWord(text, next)
		t.word = appendFolded(t.word[:0], text[i:end])
		t.name = append(t.name, t.word...)
		switch {
		case more:
			t.emitWord(kindPart, i, end)
			i = next
			continue
		case i == start:
			t.emitWord(kindWord, i, end)
		default:
			t.emitWord(kindPart, i, end)
			if len(t.name) <= maxTermBytes {
				t.emit(token{t.name, kindWhole, start, end})
			}
		}
		return end
	}
}

func (t *tokenizer) emitWord(k kind, start, end int) {
	if len(t.word) == 0 || len(t.word) > maxTermBytes {
		return
	}
	if isNumberOrID(t.word) {
		k = kindNumber
	}
	t.emit(token{t.word, k, start, end})
}

// scanGlyphs reads a run of a script that is written without spaces. Every two
// neighbours make a word, which finds any substring without a dictionary.
func (t *tokenizer) scanGlyphs(text string, start int) int {
	previous, i := -1, start
	for i < len(text) {
		class, size := classAt(text, i)
		if class != classGlyph {
			break
		}
		end := skipMarks(text, i+size)
		t.word = appendFolded(t.word[:0], text[i:end])
		if next, _ := classAt(text, end); previous < 0 && next != classGlyph {
			t.emit(token{t.word, kindWord, i, end})
			return end
		}
		t.emit(token{t.word, kindGlyph, i, end})
		if previous >= 0 {
			t.name = append(t.name, t.word...)
			t.emit(token{t.name, kindWord, previous, end})
		}
		t.name = append(t.name[:0], t.word...)
		previous, i = i, end
	}
	return i
}

// maxTermBytes keeps encoded blobs out of the index.
const maxTermBytes = 96

// class is the part that a character plays in a word.
type class uint8

const (
	classOther class = iota
	classLower       // also the letters of scripts without case
	classUpper
	classDigit
	classMark  // an accent that follows its letter
	classGlyph // a character of a script without spaces
)

func classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return classOther, 1
	}
	switch c := text[i]; {
	case 'a' <= c && c <= 'z':
		return classLower, 1
	case 'A' <= c && c <= 'Z':
		return classUpper, 1
	case '0' <= c && c <= '9':
		return classDigit, 1
	case c < utf8.RuneSelf:
		return classOther, 1
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return classOf(r), size
}

func classOf(r rune) class {
	switch {
	case unicode.IsMark(r), r == 'ﾞ', r == 'ﾟ':
		return classMark
	case unicode.IsDigit(r):
		return classDigit
	case !unicode.IsLetter(r):
		return classOther
	case unicode.IsUpper(r):
		return classUpper
	case r == 'ー', r == 'ｰ', unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return classGlyph
	}
	return classLower
}

func startsWord(text string, i int) bool {
	c, _ := classAt(text, i)
	return c == classLower || c == classUpper || c == classDigit
}

// wordEnd finds the end of the word at start: getHTTPCode has three words,
// while URLs, i18n, TS2300 and c++ have one each.
func wordEnd(text string, start int) int {
	last, size := classAt(text, start)
	i, sawLower := start+size, last == classLower
	for {
		c, size := classAt(text, i)
		switch c {
		case classOther, classGlyph:
			return i + languageSuffix(text[start:i], text[i:])
		case classUpper:
			if sawLower || startsCapitalised(text, i+size) {
				return i
			}
		case classLower:
			sawLower = true
		}
		i += size
	}
}

// startsCapitalised reports whether the capital before i opens a new word,
// which it does when lower case other than a plural's "s" follows.
func startsCapitalised(text string, i int) bool {
	c, size := classAt(text, i)
	if c != classLower {
		return false
	}
	after, _ := classAt(text, i+size)
	return after == classLower || (text[i] != 's' && after != classDigit)
}

// languageSuffix measures the signs that belong to the names C++, C# and F#.
func languageSuffix(word, rest string) int {
	switch {
	case len(word) != 1 || !strings.ContainsAny(word, "cCfF"):
		return 0
	case strings.HasPrefix(rest, "++"):
		return 2
	case strings.HasPrefix(rest, "#"):
		return 1
	}
	return 0
}

func linkSign(rest string) (sign byte, size int) {
	switch {
	case rest == "":
		return 0, 0
	case rest[0] == '.':
		return '.', 1
	case rest[0] == '/', rest[0] == '\\':
		return '/', 1
	case strings.HasPrefix(rest, "::"):
		return ':', 2
	}
	return 0, 0
}

func skipMarks(text string, i int) int {
	for {
		c, size := classAt(text, i)
		if c != classMark {
			return i
		}
		i += size
	}
}

// skipContraction steps over the 's of "it's" and its like.
func skipContraction(text string, i int) int {
	rest, ok := strings.CutPrefix(text[i:], "'")
	if !ok {
		if rest, ok = strings.CutPrefix(text[i:], "’"); !ok {
			return i
		}
	}
	for _, ending := range [...]string{"s", "t", "d", "m", "ll", "re", "ve"} {
		if strings.HasPrefix(rest, ending) && !startsWord(rest, len(ending)) {
			return len(text) - len(rest) + len(ending)
		}
	}
	return i
}

// isNumberOrID recognises 8080, 30s, 0x7ffe and 3fa85f64, but not i18n or E0308.
func isNumberOrID(word []byte) bool {
	digits, hex := 0, true
	for _, c := range word {
		if '0' <= c && c <= '9' {
			digits++
		} else if c < 'a' || c > 'f' {
			hex = false
		}
	}
	return digits > 0 && (word[0] <= '9' || (hex && len(word) >= 7))
}

// TermCounts counts the stems of a text's words.
func TermCounts(text string) map[string]int {
	counts := map[string]int{}
	new(tokenizer).scan(text, func(tok token) {
		if tok.kind.isWord() {
			counts[string(tok.term)]++
		}
	})
	return counts
}
