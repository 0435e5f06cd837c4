package browser

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

type action func(*Model) tea.Cmd

// prominence says where a binding appears.
type prominence int

const (
	off    prominence = iota // it does not work now
	listed                   // in the help
	shown                    // also in the footer
)

func onlyIf(works bool, p prominence) prominence {
	if works {
		return p
	}
	return off
}

// A binding is the one source of a key's action, its hint in the footer and its line in the help.
type binding struct {
	keys  string // separated by spaces; the footer shows the first
	label string
	run   action
	prominence
}

func (m *Model) bindings() []binding {
	var all []binding
	switch top := m.top(); {
	case top != nil:
		all = top.bindings(m)
	case m.finder.typing:
		all = m.searchBindings()
	case m.facets.focused:
		all = m.facetBindings()
	default:
		all = m.listBindings()
	}
	return slices.DeleteFunc(all, func(b binding) bool { return b.prominence == off })
}

func (m *Model) press(key tea.KeyPressMsg) tea.Cmd {
	for _, b := range m.bindings() {
		if slices.Contains(strings.Fields(b.keys), key.String()) {
			return b.run(m)
		}
	}
	if p, ok := m.top().(*picker); ok {
		p.input.press(key)
		p.narrow()
	} else if m.finder.typing && m.top() == nil {
		m.finder.pasted = ""
		m.finder.input.press(key)
	}
	return nil
}

type scroller interface{ scroll(m *Model, rows int) }

func scrollBy(s scroller, rows int) action {
	return func(m *Model) tea.Cmd {
		s.scroll(m, rows)
		return nil
	}
}

const allRows = 1 << 30

// scrolling is vim's keys and the arrows. pageKeys are more keys for a page down.
func scrolling(s scroller, pageKeys string) []binding {
	pages := func(halves int) action {
		return func(m *Model) tea.Cmd {
			rows := m.bodyHeight()
			if _, isList := s.(*list); isList {
				rows /= rowHeight(m.frame().list, rows)
			}
			return scrollBy(s, halves*max(1, rows/2))(m)
		}
	}
	return []binding{
		{"j down", "down", scrollBy(s, 1), listed}, {"k up", "up", scrollBy(s, -1), listed},
		{"ctrl+d", "half a page down", pages(1), listed}, {"ctrl+u", "half a page up", pages(-1), listed},
		{"pgdown ctrl+f " + pageKeys, "a page down", pages(2), listed}, {"pgup ctrl+b", "a page up", pages(-2), listed},
		{"g home", "top", scrollBy(s, -allRows), listed}, {"G end", "bottom", scrollBy(s, allRows), listed},
	}
}

func (l *list) scroll(_ *Model, rows int) { l.move(rows, len(l.rows)) }

func (m *Model) globalBindings() []binding {
	return []binding{
		{"/", "search", func(m *Model) tea.Cmd { m.screens, m.finder.typing, m.facets.focused = nil, true, false; return nil }, listed},
		{"n", "new", (*Model).openWizard, shown},
		{"u", "undo", (*Model).undo, listed},
		{"H", "health", func(m *Model) tea.Cmd { m.screens = nil; return m.push(&health{}) }, listed},
		{"S", "stats", func(m *Model) tea.Cmd { m.screens = nil; return m.push(&stats{}) }, listed},
		{"T", "next theme", (*Model).nextTheme, listed},
		{"?", "help", func(m *Model) tea.Cmd { return m.push(newHelp(m.bindings())) }, shown},
		{"q", "quit", func(*Model) tea.Cmd { return tea.Quit }, shown},
	}
}

func (m *Model) open() binding {
	b := binding{"enter", "open", func(m *Model) tea.Cmd { return m.read(m.list.current()) }, onlyIf(m.list.current() != nil, shown)}
	if m.pick {
		b.label = "pick"
	}
	return b
}

func (m *Model) listBindings() []binding {
	global, s := m.globalBindings(), m.list.current()
	search := global[0]
	search.prominence = onlyIf(len(m.list.rows) > 0 || m.finder.ask(m).text != "" || m.source.catalog == nil, shown)
	preview := func(rows int) action {
		return func(m *Model) tea.Cmd { m.preview.scroll(rows, m.bodyHeight()); return nil }
	}
	return slices.Concat([]binding{
		search, m.open(),
		{"esc", "unmark", func(m *Model) tea.Cmd { clear(m.list.marked); return nil }, onlyIf(len(m.list.marked) > 0, shown)},
		{"esc", "clear", (*Model).clearQuery, onlyIf(m.finder.ask(m).text != "", shown)},
		{"esc", "cancel", func(*Model) tea.Cmd { return tea.Quit }, onlyIf(m.pick, listed)},
		{"f tab h left", "facets", func(m *Model) tea.Cmd { m.facets.focused = true; return m.moveFacet(0) }, onlyIf(s != nil, shown)},
		{"s", "sort", func(m *Model) tea.Cmd { m.finder.order = (m.finder.order + 1) % orders; return nil }, onlyIf(s != nil, shown)},
		{"space", "mark", (*Model).mark, onlyIf(s != nil, listed)},
		{"a", "mark all", (*Model).markAll, onlyIf(s != nil, listed)},
		{"J", "preview down", preview(3), listed}, {"K", "preview up", preview(-3), listed},
	}, scrolling(&m.list, ""), m.solutionBindings(s), global[1:])
}

func (m *Model) mark() tea.Cmd {
	if path := m.list.current().Path; m.list.marked[path] {
		delete(m.list.marked, path)
	} else {
		m.list.marked[path] = true
	}
	m.list.scroll(m, 1)
	return nil
}

func (m *Model) markAll() tea.Cmd {
	for _, s := range m.list.rows {
		m.list.marked[s.Path] = true
	}
	return nil
}

func (m *Model) searchBindings() []binding {
	tab := binding{"tab", "to the list", func(m *Model) tea.Cmd { m.finder.typing = m.complete(); return nil }, shown}
	if len(m.finder.found.completions) > 0 {
		tab.label = "complete"
	}
	return []binding{
		m.open(), tab,
		{"down ctrl+n", "next", scrollBy(&m.list, 1), shown}, {"up ctrl+p", "previous", scrollBy(&m.list, -1), listed},
		{"pgdown", "further down", scrollBy(&m.list, 8), listed}, {"pgup", "further up", scrollBy(&m.list, -8), listed},
		{"esc", "clear", (*Model).clearQuery, shown},
	}
}

func (f *facets) scroll(m *Model, rows int) { m.moveFacet(rows) }

func (m *Model) facetBindings() []binding {
	return slices.Concat([]binding{
		{"enter space", "filter", func(m *Model) tea.Cmd { return m.chooseFacet("") }, shown},
		{"-", "exclude", func(m *Model) tea.Cmd { return m.chooseFacet("-") }, shown},
		{"esc f tab l right", "to the list", func(m *Model) tea.Cmd { m.facets.focused = false; return nil }, shown},
	}, scrolling(&m.facets, ""), m.globalBindings())
}
