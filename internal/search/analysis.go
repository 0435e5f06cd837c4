package search

import (
	"encoding/binary"
	"math"
	"path"
	"strings"

	"compound/corpus"
	"compound/internal/index"
	"compound/internal/markdown"
)

// field is a part of a solution that has its own weight.
type field uint8

const (
	fieldTitle    field = iota // with the file's name
	fieldSymptoms              // or applies_when
	fieldTags                  // with the component and the category
	fieldSummary               // the cause, and the rest of the frontmatter
	fieldOpening               // the first words of the body, and its headings
	fieldBody
	fieldCount
)

func (f field) String() string {
	return [fieldCount]string{"title", "symptoms", "tags", "summary", "opening", "body"}[f]
}

// citedPrefix marks the terms that are base names of cited files. No word can begin with it.
const citedPrefix = "/"

// analyzer turns solutions into what the index stores: terms counted by field,
// and an outline.
type analyzer struct {
	tokens tokenizer
	doc    *index.Document
	field  field
	emit   func(token)
}

func newAnalyzer() func(*corpus.Solution, *index.Document) {
	a := new(analyzer)
	a.emit = a.add
	return a.analyze
}

func (a *analyzer) analyze(s *corpus.Solution, doc *index.Document) {
	a.doc = doc
	a.passage(fieldTitle, s.Title)
	a.passage(fieldTitle, strings.TrimSuffix(path.Base(s.Rel), path.Ext(s.Rel)))
	for _, symptom := range s.Symptoms {
		a.passage(fieldSymptoms, symptom)
	}
	for _, tag := range s.Tags {
		a.passage(fieldTags, tag)
	}
	a.passage(fieldTags, s.Component)
	a.passage(fieldTags, s.Category)
	a.passage(fieldSummary, s.ProblemType)
	a.passage(fieldSummary, s.RootCause)
	if s.Cause != s.RootCause {
		a.passage(fieldSummary, s.Cause)
	}
	for line := range strings.Lines(s.Extra) {
		a.passage(fieldSummary, line)
	}
	a.body(s.Body)
	a.passage(fieldBody, s.Prevention)
	a.citations(s)
}

// citations counts each cited file in the field that says how central it is:
// named in the title, in the frontmatter, in the cause or the fix, or elsewhere.
func (a *analyzer) citations(s *corpus.Solution) {
	if len(s.Citations) == 0 {
		return
	}
	head := strings.ToLower(strings.Join(s.Symptoms, "\n") + s.Cause)
	var core string
	sections := markdown.Sections(s.Body)
	for _, role := range []markdown.Role{markdown.Cause, markdown.Solution} {
		if section, ok := markdown.Find(sections, role); ok {
			core += strings.ToLower(section.Text(s.Body))
		}
	}
	seen := map[string]bool{}
	for _, c := range s.Citations {
		term, f := citedTerm(c.Path), fieldBody
		switch name := term[len(citedPrefix):]; {
		case c.Declared:
			f = fieldSummary
		case seen[term] || len(seen) > maxCiting:
		case strings.Contains(head, name):
			f = fieldSummary
		case strings.Contains(core, name):
			f = fieldOpening
		}
		if !seen[term] && strings.Contains(strings.ToLower(s.Title), term[len(citedPrefix):]) {
			a.doc.Add([]byte(term), int(fieldTitle))
		}
		seen[term] = true
		a.doc.Add([]byte(term), int(f))
	}
}

func citedTerm(file string) string {
	return citedPrefix + strings.ToLower(path.Base(cleanPath(file)))
}

func (a *analyzer) body(body string) {
	for paragraph := range strings.SplitSeq(body, "\n\n") {
		if float64(a.doc.Lengths[fieldOpening]) < openingWords {
			a.passage(fieldOpening, paragraph)
		} else {
			a.passage(fieldBody, paragraph)
		}
	}
}

func (a *analyzer) passage(f field, text string) {
	if text == "" {
		return
	}
	a.field = f
	a.doc.Data = binary.LittleEndian.AppendUint16(a.doc.Data, uint16(f))
	a.tokens.scan(text, a.emit)
}

func (a *analyzer) add(tok token) {
	a.doc.Add(tok.term, int(a.field))
	if !tok.kind.isWord() {
		return
	}
	a.doc.Data = binary.LittleEndian.AppendUint16(a.doc.Data, uint16(markOf(tok.term)))
	if a.doc.Lengths[a.field] < math.MaxUint16 {
		a.doc.Lengths[a.field]++
	}
}
