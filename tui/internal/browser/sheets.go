package browser

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"compound/internal/curate"
	"compound/internal/render"
)

// sheet is rows that only scroll.
type sheet struct{ top int }

func (s *sheet) scroll(_ *Model, rows int) { s.top = max(0, s.top+rows) }

func (s *sheet) window(lines []render.Line, height int) []render.Line {
	s.top = max(0, min(s.top, len(lines)-height))
	return lines[s.top:min(len(lines), s.top+height)]
}

// help lists the keys of the screen that it was opened from.
type help struct {
	sheet
	keys []binding
}

func newHelp(keys []binding) *help {
	return &help{keys: append(keys, binding{keys: "ctrl+z", label: "suspend"}, binding{keys: "ctrl+c", label: "quit from anywhere"})}
}

func (h *help) title() string          { return "Help" }
func (h *help) refresh(*Model) tea.Cmd { return nil }

func (h *help) bindings(*Model) []binding {
	return append([]binding{{"esc ? enter", "back", (*Model).pop, shown}, {"q", "quit", func(*Model) tea.Cmd { return tea.Quit }, shown}}, scrolling(h, "space")...)
}

func (h *help) view(m *Model, width, height int) []render.Line {
	const cell = 38
	columns := max(1, min(width/cell, 3))
	lines := make([]render.Line, (len(h.keys)+columns-1)/columns)
	for i, b := range h.keys {
		keys := strings.Fields(b.keys)
		entry := render.Text(" "+keyNames(strings.Join(keys[:min(len(keys), 2)], " ")), m.Accent).Fit(min(16, width/2)).Add(b.label, m.Text)
		lines[i%len(lines)] = lines[i%len(lines)].Join(entry.Fit(cell))
	}
	lines = append(lines, nil)
	for _, note := range []string{
		"Filters: tag: type: category: severity: component: cause: file: in:ROOT since:30d is:stale|pinned|broken, and - before one to negate it.",
		"Paste an error of any length to see what a hook would inject.",
	} {
		for _, line := range render.Text(note, m.Dim).Wrap(max(1, width-2)) {
			lines = append(lines, render.Text(" ", "").Join(line))
		}
	}
	legend := render.Text(" ", "")
	for _, severity := range []string{"critical", "high", "medium", "low"} {
		legend = legend.Join(render.Line{m.Severity(severity)}).Add(" "+severity+"  ", m.Dim)
	}
	return h.window(append(lines, legend), height)
}

func keyNames(keys string) string {
	names := strings.Fields(keys)
	for i, name := range names {
		if arrow := slices.Index([]string{"up", "down", "left", "right"}, name); arrow >= 0 {
			names[i] = []string{"↑", "↓", "←", "→"}[arrow]
		}
	}
	return strings.Join(names, " ")
}

// stats shows the figures of the solutions that the list shows.
type stats struct {
	sheet
	of      ask
	figures *curate.Stats
}

func (s *stats) title() string {
	if s.of.text != "" {
		return "Stats of what matches"
	}
	return "Stats"
}

func (s *stats) refresh(m *Model) tea.Cmd {
	found := m.finder.found
	if found.ask == s.of || found.catalog == nil {
		return nil
	}
	s.of = found.ask
	return func() tea.Msg {
		figures := curate.Summarise(found.rows, found.catalog.uses.Of)
		return applyMsg(func(*Model) tea.Cmd {
			if s.of == found.ask {
				s.figures = &figures
			}
			return nil
		})
	}
}

func (s *stats) bindings(m *Model) []binding {
	return slices.Concat([]binding{{"esc", "back", (*Model).pop, shown}}, scrolling(s, "space"), m.globalBindings())
}

func (s *stats) view(m *Model, width, height int) []render.Line {
	if s.figures == nil {
		return nil
	}
	lines := render.Stats(*s.figures, &m.Pens, max(1, width-2))
	for i, line := range lines {
		lines[i] = render.Text(" ", "").Join(line)
	}
	return s.window(lines, height)
}
