package index

import (
	"math"
	"slices"
	"strings"

	"compound/corpus"
)

// A Document is what an analyzer makes of one solution. The index stores
// Lengths and Data without looking at them.
type Document struct {
	Lengths [Fields]uint16
	Data    []byte

	numbers map[string]int32 // each term's place in terms
	terms   []term
	present []occurrence // the terms of this solution
}

// A term is one word of the segment being written.
type term struct {
	name     string
	postings []byte
	count    int32 // of postings
	lastSlot int32
	place    int32 // in Document.present, if the solution has the term
}

type occurrence struct {
	term   int32
	counts [Fields]uint8
}

// Add counts one use of a term in a field. It keeps no reference to name.
func (d *Document) Add(name []byte, field int) {
	number, ok := d.numbers[string(name)]
	if !ok {
		number = int32(len(d.terms))
		d.terms = append(d.terms, term{name: string(name)})
		d.numbers[d.terms[number].name] = number
	}
	t := &d.terms[number]
	if int(t.place) >= len(d.present) || d.present[t.place].term != number {
		t.place = int32(len(d.present))
		d.present = append(d.present, occurrence{term: number})
	}
	if count := &d.present[t.place].counts[field]; *count < math.MaxUint8 {
		*count++
	}
}

// A writer collects solutions and lays them out as read.go specifies.
type writer struct {
	analyze       func(*corpus.Solution, *Document)
	document      Document
	records, data []byte
	slots         []slot
}

// A slot is a row of the table, with offsets into the writer's own buffers.
type slot struct {
	fingerprint  uint64
	record, data int
	date         uint32
	flags        Flags
	lengths      [Fields]uint16
}

func newWriter(analyze func(*corpus.Solution, *Document)) *writer {
	return &writer{analyze: analyze, document: Document{numbers: map[string]int32{}}}
}

func (w *writer) add(fingerprint uint64, s *corpus.Solution) {
	d := &w.document
	d.Lengths, d.Data, d.present = [Fields]uint16{}, d.Data[:0], d.present[:0]
	w.analyze(s, d)
	for _, o := range d.present {
		d.terms[o.term].post(int32(len(w.slots)), o.counts)
	}
	w.slots = append(w.slots, slot{fingerprint, len(w.records), len(w.data), dateNumber(s.Date), flagsOf(s), d.Lengths})
	w.records, w.data = appendRecord(w.records, s), append(w.data, d.Data...)
}

func (t *term) post(slot int32, counts [Fields]uint8) {
	postings := append(appendNumber(t.postings, int(slot-t.lastSlot)), 0)
	fields := len(postings) - 1
	for field, count := range counts {
		if count > 0 {
			postings[fields] |= 1 << field
			postings = append(postings, count)
		}
	}
	t.postings, t.lastSlot = postings, slot
	t.count++
}

// finish returns the segment. The writer is spent.
func (w *writer) finish() []byte {
	terms := w.document.terms
	slices.SortFunc(terms, func(a, b term) int { return strings.Compare(a.name, b.name) })
	size := len(w.records) + len(w.data) + (len(w.slots)+1)*rowSize + pageSize
	for _, t := range terms {
		size += len(t.postings) + len(t.name) + 5
	}
	out := append(append(make([]byte, 0, size+size/100), w.records...), w.data...)
	postings := len(out)
	for _, t := range terms {
		out = append(out, t.postings...)
	}
	out, blocks := appendDictionary(out, terms, postings)
	table := len(out)
	out = order.AppendUint32(out, uint32(len(w.slots)))
	out = order.AppendUint32(out, uint32((len(terms)+blockTerms-1)/blockTerms))
	return seal(append(w.appendRows(out), blocks...), table)
}

// appendDictionary also returns the end of the table, which finds the blocks.
func appendDictionary(out []byte, terms []term, postings int) (_, blocks []byte) {
	var names []byte
	entry := func() { blocks = order.AppendUint32(order.AppendUint32(blocks, uint32(len(out))), uint32(len(names))) }
	for block := range slices.Chunk(terms, blockTerms) {
		entry()
		names = append(names, block[0].name...)
		out = appendNumber(out, postings)
		for _, t := range block {
			out = appendNumber(appendNumber(appendText(out, t.name), int(t.count)), len(t.postings))
			postings += len(t.postings)
		}
	}
	entry()
	return out, append(blocks, names...)
}

func (w *writer) appendRows(out []byte) []byte {
	for _, s := range append(w.slots, slot{record: len(w.records), data: len(w.data)}) {
		out = order.AppendUint64(out, s.fingerprint)
		out = order.AppendUint32(out, uint32(s.record))
		out = order.AppendUint32(out, uint32(len(w.records)+s.data))
		out = append(order.AppendUint32(out, s.date), byte(s.flags))
		for _, length := range s.lengths {
			out = order.AppendUint16(out, length)
		}
	}
	return out
}

// seal appends the checksums and the footer.
func seal(out []byte, table int) []byte {
	size := len(out)
	for page := range slices.Chunk(out, pageSize) {
		out = order.AppendUint32(out, checksum(page))
	}
	out = order.AppendUint32(order.AppendUint32(out, uint32(table)), uint32(size))
	return append(order.AppendUint32(out, checksum(out[size:])), magic...)
}
