package render

import (
	"slices"
	"strings"

	gfm "github.com/yuin/goldmark/extension/ast"
)

const (
	columnGap = 2
	minColumn = 14 // a column of prose squeezed below this is no longer readable
)

// table draws columns, or where they do not fit, each row as a list of its cells.
func (d *drawer) table(table *gfm.Table) {
	var rows [][]Line
	widths := make([]int, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]Line, len(widths))
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(cells); i, cell = i+1, cell.NextSibling() {
			for n, line := range d.inline(cell) {
				cells[i] = cells[i].Add(strings.Repeat(" ", min(n, 1)), "").Join(line.On(d.pens.Text))
			}
			widths[i] = max(widths[i], cells[i].Width(), 2)
		}
		rows = append(rows, cells)
	}
	if !squeeze(widths, d.room()) {
		d.records(rows[0], rows[1:])
		return
	}
	rule := make([]Line, len(widths))
	for i, width := range widths {
		rows[0][i] = rows[0][i].On(Bold)
		rule[i] = Text(strings.Repeat("─", width), d.pens.Border)
	}
	for _, cells := range slices.Insert(rows, 1, rule) {
		d.tableRow(cells, widths, table.Alignments)
	}
}

// squeeze narrows the widest columns until all fit in room, and reports whether they do.
func squeeze(widths []int, room int) bool {
	total := columnGap * (len(widths) - 1)
	for i := range widths {
		widths[i] = min(widths[i], room)
		total += widths[i]
	}
	for ; total > room; total-- {
		widest := slices.Index(widths, slices.Max(widths))
		if widths[widest] <= minColumn || len(widths) > room {
			return false
		}
		widths[widest]--
	}
	return true
}

func (d *drawer) tableRow(cells []Line, widths []int, alignments []gfm.Alignment) {
	wrapped, height := make([][]Line, len(cells)), 0
	for i, cell := range cells {
		wrapped[i] = cell.Wrap(widths[i])
		height = max(height, len(wrapped[i]))
	}
	for y := range height {
		var row Line
		for i, cell := range wrapped {
			var part Line
			if y < len(cell) {
				part = cell[y]
			}
			if alignments[i] == gfm.AlignRight {
				part = Text(strings.Repeat(" ", max(widths[i]-part.Width(), 0)), "").Join(part)
			}
			row = row.Add(strings.Repeat(" ", min(i, 1)*columnGap), "").Join(part.Fit(widths[i]))
		}
		d.row(row)
	}
}

func (d *drawer) records(header []Line, rows [][]Line) {
	if len(rows) == 0 {
		rows = [][]Line{make([]Line, len(header))}
	}
	for n, cells := range rows {
		if n > 0 {
			d.gap()
		}
		for i, cell := range cells {
			if cell != nil || n == 0 {
				d.wrapped(Text(header[i].Plain()+": ", d.pens.Dim).Join(cell))
			}
		}
	}
}
