package wizard

import (
	"slices"
	"strings"

	"compound/capture"
	"compound/corpus"
)

// kind is the sort of input that a step has.
type kind int

const (
	oneLine kind = iota
	prose
	itemLines // one item a line
	pickOne
	tagList
	review
)

// step is one screen of the wizard.
type step struct {
	field    capture.Field
	kind     kind
	label    string
	question string
	rule     capture.Rule
}

func (s step) isLong() bool { return s.kind == prose || s.kind == itemLines }

// stepsFor lists the steps whose answers the target's dialect has a place for.
func stepsFor(t target) []step {
	all := []step{
		{field: capture.Title, kind: oneLine, label: "Title", question: "What went wrong, in the words you would search for?"},
		{field: capture.ProblemSection, kind: prose, label: "Problem", question: "What were you doing, and what happened?"},
		{field: capture.Symptoms, kind: itemLines, label: "Symptoms", question: "What did you see? One a line; exact error messages are best."},
		{field: capture.AttemptsSection, kind: prose, label: "What didn't work", question: "What did you try first, and why did each attempt fail?"},
		{field: capture.CauseSection, kind: prose, label: "Root cause", question: "What was really going on?"},
		{field: capture.SolutionSection, kind: prose, label: "Solution", question: "What fixed it? Paste the code, and put file paths in backticks."},
		{field: capture.WhySection, kind: prose, label: "Why it works", question: "How does the fix remove the cause?"},
		{field: capture.PreventionSection, kind: prose, label: "Prevention", question: "What should the next person do to avoid it?"},
		{field: capture.ProblemType, kind: pickOne, label: "Problem type", question: "What kind of problem was it?"},
		{field: capture.Component, kind: oneLine, label: "Component", question: "Which part of the system?"},
		{field: capture.RootCause, kind: pickOne, label: "Kind of cause", question: "Which comes closest to the root cause?"},
		{field: capture.ResolutionType, kind: pickOne, label: "Kind of fix", question: "How was it resolved?"},
		{field: capture.Severity, kind: pickOne, label: "Severity", question: "How bad was it?"},
		{field: capture.Category, kind: pickOne, label: "Category", question: "Which folder does it belong in?"},
		{field: capture.Tags, kind: tagList, label: "Tags", question: "Which words should find it? Separate them with commas."},
		{field: capture.RelatedSection, kind: prose, label: "Related", question: "Any issues, commits or other solutions to point to?"},
	}
	var steps []step
	for _, s := range all {
		rule, ok := t.schema.Rule(s.field)
		moves := s.field == capture.Category && t.updates != nil
		unwritten := s.field == capture.ProblemType && t.schema.Dialect == corpus.Loki
		if ok && !moves && !unwritten {
			s.rule = rule
			s.rule.Required = rule.Required && t.updates == nil
			steps = append(steps, s)
		}
	}
	return append(steps, step{kind: review, label: "Preview"})
}

func (m *Model) newInput(s step) input {
	value := fieldText(m.entry.Draft, s.field)
	switch s.kind {
	case oneLine:
		return newLineInput(value, s.rule.Values)
	case prose, itemLines:
		return newAreaInput(value)
	case tagList:
		return newTagInput(value, s.rule.Values)
	case pickOne:
		if s.field == capture.Category {
			return newPickInput(value, m.target.folder.Category(m.entry.Draft.ProblemType), s.rule)
		}
		return newPickInput(value, "", s.rule)
	}
	return nil
}

// fieldText is a field as it is typed.
func fieldText(d capture.Draft, f capture.Field) string {
	switch {
	case f == capture.Tags:
		return strings.Join(d.Tags, ", ")
	case d.List(f) != nil:
		return strings.Join(*d.List(f), "\n")
	case d.Text(f) != nil:
		return *d.Text(f)
	}
	return ""
}

// set puts typed text into the draft.
func (m *Model) set(f capture.Field, typed string) {
	if list := m.entry.Draft.List(f); list != nil {
		*list = capture.SplitList(f, typed)
	} else {
		*m.entry.Draft.Text(f) = typed
	}
	m.confirm(f)
}

// confirm notes that a person has seen a field, so that it is no longer a guess.
func (m *Model) confirm(f capture.Field) {
	m.entry.Draft.Guessed = slices.DeleteFunc(slices.Clone(m.entry.Draft.Guessed), func(g capture.Field) bool { return g == f })
}

func (m *Model) isGuess(f capture.Field) bool {
	return slices.Contains(m.entry.Draft.Guessed, f) && m.entry.Draft.Has(f)
}
