package browser

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

func (m *Model) wheel(msg tea.MouseWheelMsg) {
	rows := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[msg.Button]
	switch f := m.frame(); {
	case m.top() != nil:
		m.top().scroll(m, rows)
	case msg.X < f.facets:
		m.moveFacet(rows)
	case f.preview == 0 || msg.X < m.width-f.preview:
		m.list.scroll(m, rows)
	default:
		m.preview.scroll(3*rows, m.bodyHeight())
	}
}

// click chooses what is under the pointer. A click on the row that is chosen already opens it.
func (m *Model) click(msg tea.MouseClickMsg) tea.Cmd {
	f, y := m.frame(), msg.Y-m.headerHeight()
	switch {
	case msg.Button != tea.MouseLeft, y >= m.bodyHeight():
	case m.top() != nil:
		return m.clickScreen(y)
	case y < 0:
		m.finder.typing, m.facets.focused = true, false
	case msg.X < f.facets:
		if m.facets.top+y < len(m.finder.found.facets) {
			m.facets.at = m.facets.top + y
			return m.chooseFacet("")
		}
	case f.preview == 0 || msg.X < m.width-f.preview:
		at := m.list.top + y/rowHeight(f.list, m.bodyHeight())
		if m.facets.focused, m.finder.typing = false, false; at == m.list.at {
			return m.read(m.list.current())
		} else if at < len(m.list.rows) {
			m.list.at = at
		}
	}
	return nil
}

func (m *Model) clickScreen(y int) tea.Cmd {
	switch top := m.top().(type) {
	case *picker:
		if at := top.top + y - 1; y > 0 && at < len(top.shown) {
			top.at = at
			return top.choose(m)
		}
	case *reader:
		if top.page != nil {
			if at := slices.IndexFunc(top.page.ties, func(t tie) bool { return t.row == top.top+y }); at >= 0 {
				return m.read(top.page.ties[at].to)
			}
		}
	case *health:
		if y >= 0 && y < top.listHeight(m.bodyHeight()) {
			top.scroll(m, top.top+y-top.at)
		}
	}
	return nil
}
