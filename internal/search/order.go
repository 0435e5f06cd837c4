package search

// evidence is what a solution's word order has in common with a question's.
type evidence struct {
	pairs   float64 // the weight of words that are neighbours in both
	near    float64 // of the question's neighbours that stand within a few words, either way round
	passage float64 // the most weight that one passage holds
	echo    float64 // the weight of a title or symptom that the question repeats
	whole   float64 // the largest share of one that it repeats
}

func (e evidence) points() float64 {
	return pairBonus*e.pairs + nearBonus*e.near + passageBonus*e.passage + echoBonus*e.echo
}

// none is the slot of a word that the question does not have.
const none = -1

// orderMatcher compares outlines with one question, whose words it numbers by slot.
type orderMatcher struct {
	slots   map[mark]int
	weights []float64
	pairs   map[[2]int]int // the question's neighbours, numbered
}

func newOrderMatcher(q *question) *orderMatcher {
	m := &orderMatcher{slots: map[mark]int{}, pairs: map[[2]int]int{}}
	for _, line := range q.lines {
		previous := none
		for _, t := range line {
			slot, ok := m.slots[markOf(t.text)]
			if !ok && t.found > 0 {
				slot = len(m.weights)
				m.slots[markOf(t.text)], m.weights = slot, append(m.weights, t.weight())
			} else if !ok {
				slot = none
			}
			if _, ok := m.pairs[[2]int{previous, slot}]; !ok && previous != none && slot != none && slot != previous {
				m.pairs[[2]int{previous, slot}] = len(m.pairs)
			}
			previous = slot
		}
	}
	return m
}

// reading is the state of one pass over an outline.
type reading struct {
	*orderMatcher
	evidence
	paired, neared []bool // each pair counts once
	seenIn         []int  // by slot, the last passage that had the word

	field                   field
	number, length, matched int // of the current passage
	weight                  float64
	recent                  [4]int // slots, the latest first
}

func (m *orderMatcher) match(o outline) evidence {
	r := reading{orderMatcher: m, paired: make([]bool, len(m.pairs)), neared: make([]bool, len(m.pairs)), seenIn: make([]int, len(m.weights))}
	for i := range o.len() {
		if word := o.at(i); word < mark(fieldCount) {
			r.endPassage()
			r.field = field(word)
		} else {
			r.take(word)
		}
	}
	r.endPassage()
	return r.evidence
}

func (r *reading) endPassage() {
	r.passage = max(r.passage, r.weight/max(1, 0.5+0.5*float64(r.length)/passageWords))
	if r.field <= fieldSymptoms && r.matched > 1 {
		r.echo = max(r.echo, r.weight*float64(r.matched)/float64(r.length))
		r.whole = max(r.whole, float64(r.matched)/float64(r.length+1))
	}
	r.number++
	r.length, r.matched, r.weight, r.recent = 0, 0, 0, [4]int{none, none, none, none}
}

func (r *reading) take(word mark) {
	slot, ok := r.slots[word]
	if r.length++; !ok {
		slot = none
	} else {
		if r.matched++; r.seenIn[slot] != r.number {
			r.seenIn[slot] = r.number
			r.weight += r.weights[slot]
		}
		r.pairUp(slot)
	}
	r.recent = [4]int{slot, r.recent[0], r.recent[1], r.recent[2]}
}

func (r *reading) pairUp(slot int) {
	for distance, other := range r.recent {
		if other == none {
			continue
		}
		weight := min(r.weights[slot], r.weights[other])
		pair, ok := r.orderMatcher.pairs[[2]int{other, slot}]
		if ok && distance == 0 && !r.paired[pair] {
			r.paired[pair] = true
			r.evidence.pairs += weight
		}
		if !ok {
			pair, ok = r.orderMatcher.pairs[[2]int{slot, other}]
		}
		if ok && !r.neared[pair] {
			r.neared[pair] = true
			r.near += weight
		}
	}
}
