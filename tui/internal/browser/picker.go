package browser

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"compound/internal/render"
)

type option struct {
	label, about string
	choose       action
}

// picker is a choice among options, which typing narrows.
type picker struct {
	cursor
	question string
	input    lineEditor
	all      []option
	shown    []option
	other    func(typed string) option // makes an option of what was typed; nil if nothing else is allowed
}

func newPicker(question string, options []option, other func(string) option) *picker {
	p := &picker{question: question, all: options, other: other}
	p.narrow()
	return p
}

func (p *picker) narrow() {
	typed := strings.TrimSpace(p.input.String())
	p.shown = slices.DeleteFunc(slices.Clone(p.all), func(o option) bool { return !strings.Contains(fold(o.label), fold(typed)) })
	rank := func(o option) int {
		return min(strings.Index(fold(o.label), fold(typed)), 1) + min(len(o.label)-len(typed), 1)
	}
	if p.cursor = (cursor{}); typed != "" {
		slices.SortStableFunc(p.shown, func(a, b option) int { return rank(a) - rank(b) })
	}
	if p.other != nil && (typed != "" || len(p.all) == 0) && (len(p.shown) == 0 || p.shown[0].label != typed) {
		p.shown = slices.Insert(p.shown, min(len(p.shown), 1), p.other(typed))
	}
}

func (p *picker) title() string          { return p.question }
func (p *picker) refresh(*Model) tea.Cmd { return nil }

func (p *picker) scroll(_ *Model, rows int) { p.move(rows, len(p.shown)) }

func (p *picker) bindings(*Model) []binding {
	return []binding{
		{"enter", "choose", p.choose, onlyIf(len(p.shown) > 0, shown)},
		{"down ctrl+n tab", "next", scrollBy(p, 1), shown},
		{"up ctrl+p shift+tab", "previous", scrollBy(p, -1), listed},
		{"esc", "cancel", (*Model).pop, shown},
	}
}

func (p *picker) choose(m *Model) tea.Cmd {
	m.pop()
	return p.shown[p.at].choose(m)
}

func (p *picker) view(m *Model, width, height int) []render.Line {
	lines := []render.Line{render.Text(" > ", m.Accent).Join(p.input.view(m.Text, max(1, width-5)))}
	first, last := p.window(len(p.shown), max(1, height-1))
	label := 0
	for _, o := range p.shown[first:last] {
		label = max(label, render.Text(o.label, "").Width())
	}
	for i := first; i < last; i++ {
		line := render.Text(p.shown[i].label, m.Text).Fit(max(1, min(label, width-16))).Add("  "+p.shown[i].about, m.Dim)
		lines = append(lines, m.pointed(line, i == p.at, width))
	}
	return lines
}

// pointed puts the cursor, or room for it, before a row.
func (l *look) pointed(line render.Line, current bool, width int) render.Line {
	if current {
		return render.Text(" › ", l.Accent).Join(line).Fit(width).On(l.Selected)
	}
	return render.Text("   ", "").Join(line)
}
