package browser

import (
	"slices"

	"compound/corpus"
	"compound/internal/render"
)

// A tie leads from one solution to another.
type tie struct {
	kind string
	to   *corpus.Solution
	row  int
}

const (
	mostSimilar   = 5
	mostBacklinks = 50
)

func tiesOf(c *catalog, s *corpus.Solution) []tie {
	var ties []tie
	add := func(kind string, to *corpus.Solution) {
		if to != nil && to.Path != s.Path && !slices.ContainsFunc(ties, func(t tie) bool { return t.to.Path == to.Path && (t.kind == kind || kind == "similar") }) {
			ties = append(ties, tie{kind: kind, to: to})
		}
	}
	for _, link := range s.Links {
		target, _ := c.links().Resolve(s, link)
		add("link", target.Solution)
	}
	inbound := c.links().To(s)
	for _, in := range inbound[:min(len(inbound), mostBacklinks)] {
		add("backlink", in.From)
	}
	for _, hit := range c.library.Similar(s, mostSimilar) {
		add("similar", hit.Solution)
	}
	return ties
}

func (p *page) addTies(ties []tie, pens *render.Pens) {
	if len(ties) == 0 {
		return
	}
	const heading = "Links, backlinks and similar solutions"
	p.Headings = append(p.Headings, render.Heading{Text: heading, Level: 2, Row: len(p.Lines) + 1})
	p.Lines = append(p.Lines, nil, render.Text(heading, pens.Title).Add("  l follows one", pens.Dim).Clip(p.key.width), nil)
	for _, t := range ties {
		t.row = len(p.Lines)
		p.ties = append(p.ties, t)
		p.Lines = append(p.Lines, render.Text(t.kind, pens.Dim).Fit(10).Add(t.to.Title, pens.Text).Clip(p.key.width))
	}
}
