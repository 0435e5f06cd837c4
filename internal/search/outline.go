package search

import "encoding/binary"

// An outline is a solution's words in order, two bytes each, so that phrases
// are matched without opening its file. Numbers and words such as "the" are
// left out: an error still lines up when those differ. Each passage (a title,
// a symptom, a tag, a paragraph) opens with the number of its field.
type outline []byte

// mark is a word's hash in an outline, or below fieldCount, a passage's opening.
type mark uint16

func markOf[T string | []byte](term T) mark {
	hash := uint32(2166136261) // FNV-1a
	for i := range len(term) {
		hash = (hash ^ uint32(term[i])) * 16777619
	}
	return max(mark(hash^hash>>16), mark(fieldCount))
}

func (o outline) len() int { return len(o) / 2 }

func (o outline) at(i int) mark { return mark(binary.LittleEndian.Uint16(o[2*i:])) }
