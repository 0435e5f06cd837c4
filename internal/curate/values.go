package curate

import (
	"cmp"
	"slices"
	"strings"

	"compound/corpus"
)

// Values counts the solutions for each value of a filter key, the commonest first.
func Values(solutions []*corpus.Solution, key string) []Count {
	places := map[string]int{}
	var counts []Count
	count := func(values ...string) {
		for _, value := range values {
			place, seen := places[value]
			if !seen && value != "" {
				place, places[value], counts = len(counts), len(counts), append(counts, Count{Name: value})
			}
			if value != "" {
				counts[place].Count++
			}
		}
	}
	when := func(holds bool, value string) {
		if holds {
			count(value)
		}
	}
	for _, s := range solutions {
		switch key {
		case "tag":
			count(s.Tags...)
		case "type":
			count(s.ProblemType)
		case "category":
			count(s.Category)
		case "severity":
			count(s.Severity)
		case "component":
			count(s.Component)
		case "cause":
			when(!strings.Contains(s.RootCause, " "), s.RootCause)
		case "file":
			count(s.Files()...)
		case "in":
			count(s.Root)
		case "is":
			when(s.Pinned, "pinned")
			when(s.Stale, "stale")
			when(s.Broken, "broken")
			when(s.Archived, "archived")
			when(s.Muted, "muted")
		}
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	return counts
}
