package search

import "math"

const minCertainty = 0.5

func (l *Library) certainties(q *question, found []candidate) []float64 {
	var total float64
	for _, t := range q.terms {
		total += t.weight()
	}
	all := make([]float64, min(len(found), 2*MaxRecalled))
	for i := range all {
		c := found[i]
		odds := -7 + 2.5*math.Log(1+c.score) + 6*min(c.score/total, 1) + 6*(c.score/found[0].score-1)
		all[i] = 1 / (1 + math.Exp(-odds))
	}
	return all
}
