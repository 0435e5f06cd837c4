package browser

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"compound/corpus"
	"compound/internal/render"
	"compound/internal/search"
	"compound/internal/workspace"
	"compound/themes"
)

// pageKey is everything that a drawn page depends on.
type pageKey struct {
	path    string
	changed time.Time
	size    int64
	width   int
	theme   *themes.Theme
	query   string
	ties    *catalog // set when the page ends with the solution's links
}

// page is a drawn solution, with the query's matches marked.
type page struct {
	*render.Page
	key      pageKey
	solution *corpus.Solution // with its Body
	matches  []int            // rows
	ties     []tie
}

const mostCachedRows = 20_000

// pager shows one solution, and keeps the last page up until the next is drawn.
type pager struct {
	page   *page
	top    int
	wanted pageKey
	cancel context.CancelFunc
}

// show starts drawing a solution, unless it is drawn already.
func (p *pager) show(m *Model, s *corpus.Solution, width int, whole bool) tea.Cmd {
	if s == nil || width <= 0 {
		p.page, p.wanted = nil, pageKey{}
		return nil
	}
	c, query := m.source.catalog, m.finder.found.query
	key := pageKey{s.Path, s.ModTime, s.Size, width, m.theme, query.Text(), nil}
	if whole {
		key.ties = c
	}
	if key == p.wanted {
		return nil
	}
	if p.wanted = key; p.cancel != nil {
		p.cancel()
	}
	if cached := m.pages[key]; cached != nil {
		p.take(cached, m.bodyHeight())
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	p.cancel = cancel
	ws, pens := m.ws, m.Pens
	return func() tea.Msg {
		drawn := draw(ctx, ws, c, s, key, query, &pens)
		if ctx.Err() != nil {
			return nil
		}
		return applyMsg(func(m *Model) tea.Cmd {
			if m.remember(drawn); p.wanted == key {
				p.take(drawn, m.bodyHeight())
			}
			return nil
		})
	}
}

func (m *Model) remember(drawn *page) {
	rows := 0
	for _, cached := range m.pages {
		rows += len(cached.Lines)
	}
	if rows > mostCachedRows {
		clear(m.pages)
	}
	if drawn.key.ties == nil { // which would keep an old catalog alive
		m.pages[drawn.key] = drawn
	}
}

func draw(ctx context.Context, ws *workspace.Workspace, c *catalog, s *corpus.Solution, key pageKey, query search.Query, pens *render.Pens) *page {
	p := &page{key: key, solution: ws.Read(s)}
	p.Page = render.Solution(ctx, p.solution, key.theme, key.width)
	if query.HasWords() {
		highlighter := c.library.Highlighter(query)
		for row := 0; row < len(p.Lines) && ctx.Err() == nil; row++ {
			ranges := highlighter.Matches(p.Lines[row].Plain())
			for _, r := range ranges {
				p.Lines[row] = p.Lines[row].Mark(r.Start, r.End, pens.Match)
			}
			if len(ranges) > 0 {
				p.matches = append(p.matches, row)
			}
		}
	}
	if key.ties != nil {
		p.addTies(tiesOf(c, p.solution), pens)
	}
	return p
}

// take keeps the place in a solution that was only redrawn, and else goes to the first match that is out of sight.
func (p *pager) take(drawn *page, height int) {
	old := p.page
	if p.page = drawn; old != nil && old.key.path == drawn.key.path && old.key.query == drawn.key.query {
		p.top = p.top * len(drawn.Lines) / max(1, len(old.Lines))
		return
	}
	if p.top = 0; len(drawn.matches) > 0 && drawn.matches[0] >= height-1 {
		p.top = drawn.matches[0] - height/3
	}
}

func (p *pager) scroll(rows, height int) {
	if p.page != nil {
		p.top = max(0, min(p.top+rows, len(p.page.Lines)-height))
	}
}

// view draws a margin, which points at one row.
func (p *pager) view(m *Model, height, pointed int) []render.Line {
	if p.page == nil {
		return nil
	}
	p.scroll(0, height)
	var lines []render.Line
	for row := p.top; row < min(len(p.page.Lines), p.top+height); row++ {
		margin := render.Text(" ", "")
		if row == pointed {
			margin = render.Text("▌", m.Accent)
		}
		lines = append(lines, margin.Join(p.page.Lines[row]))
	}
	return lines
}
