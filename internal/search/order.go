package search

// evidence is what a solution's word order has in common with a question's.
type evidence struct {
	pairs   float64 // neighbours in both
	near    float64
	passage float64 // the most weight that one passage holds
	echo    float64 // a title or symptom that the question repeats
	run     float64
}

func (e evidence) points() float64 {
	return pairBonus*e.pairs + nearBonus*e.near + passageBonus*e.passage + echoBonus*e.echo
}

// orderMatcher compares outlines with one question.
type orderMatcher struct {
	slots   map[mark]int
	weights []float64
	pairs   map[[2]int]int
	triples map[[3]int]bool
}

func newOrderMatcher(q *question) *orderMatcher {
	m := &orderMatcher{slots: map[mark]int{}, pairs: map[[2]int]int{}, triples: map[[3]int]bool{}}
	for _, line := range q.lines {
		previous, before := -1, -1
		for _, t := range line {
			slot, ok := m.slots[markOf(t.text)]
			if !ok && t.found > 0 {
				slot = len(m.weights)
				m.slots[markOf(t.text)] = slot
				m.weights = append(m.weights, t.weight())
			} else if !ok {
				slot = -1
			}
			if _, ok := m.pairs[[2]int{previous, slot}]; !ok && previous >= 0 && slot >= 0 && slot != previous {
				m.pairs[[2]int{previous, slot}] = len(m.pairs)
			}
			m.triples[[3]int{before, previous, slot}] = true
			before, previous = previous, slot
		}
	}
	return m
}

func (m *orderMatcher) match(o outline) evidence {
	var e evidence
	paired := make([]uint8, len(m.pairs))
	seenIn := make([]int, len(m.weights))
	var (
		passage, length, matched int
		f                        field
		sum, run                 float64
		runLength                int
		recent                   [4]int
	)
	finish := func() {
		e.passage = max(e.passage, sum/max(1, 0.5+0.5*float64(length)/passageWords))
		if f <= fieldSymptoms && matched > 1 {
			e.echo = max(e.echo, sum*float64(matched)/float64(length))
		}
		passage++
		length, matched, sum, recent = 0, 0, 0, [4]int{-1, -1, -1, -1}
	}
	for i := range o.len() {
		word := o.at(i)
		if word < mark(fieldCount) {
			finish()
			f = field(word)
			continue
		}
		length++
		slot, ok := m.slots[word]
		if !ok {
			slot = -1
		} else {
			matched++
			if seenIn[slot] != passage {
				seenIn[slot] = passage
				sum += m.weights[slot]
			}
			for distance, other := range recent {
				if other < 0 {
					continue
				}
				weight := min(m.weights[slot], m.weights[other])
				pair, ok := m.pairs[[2]int{other, slot}]
				if distance == 0 && ok {
					if paired[pair]&1 == 0 {
						paired[pair] |= 1
						e.pairs += weight
					}
					if runLength >= 2 && recent[1] >= 0 && m.triples[[3]int{recent[1], other, slot}] {
						run += m.weights[slot]
						runLength++
					} else {
						run, runLength = m.weights[slot]+m.weights[other], 2
					}
					if runLength > 2 {
						e.run = max(e.run, run)
					}
				}
				if !ok {
					pair, ok = m.pairs[[2]int{slot, other}]
				}
				if ok && paired[pair]&2 == 0 {
					paired[pair] |= 2
					e.near += weight
				}
			}
		}
		recent = [4]int{slot, recent[0], recent[1], recent[2]}
	}
	finish()
	return e
}
