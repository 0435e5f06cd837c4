package search

// How much one occurrence counts in each field.
const (
	titleWeight   = 2.5
	symptomWeight = 3.0
	tagWeight     = 2.0
	summaryWeight = 1.5
	openingWeight = 1.2
	openingWords  = 80.0
)

// BM25's two constants.
const (
	saturation    = 3.0  // how slowly further occurrences stop counting
	lengthPenalty = 0.75 // how far a long field's occurrences are thinned out
	headPenalty   = 0.3
)

// How much a query's token counts, beside a plain word's 1.
const (
	partWeight   = 0.8
	wholeWeight  = 0.7
	linkWeight   = 0.4
	numberWeight = 0.3
	glyphWeight  = 0.1
	commonWeight = 0.6
	talkWeight   = 0.2
	repeatBonus  = 0.3
	guessWeight  = 0.7 // a corrected typo, or a word still being typed
)

// How much a log's line counts, beside 1 for a line that reports the failure.
const (
	contextWeight = 0.7
	frameWeight   = 0.4
	folderWeight  = 0.2
)

// The prior for small folders: rarity is counted as if there were this many
// more solutions, of which these shares have the word.
const (
	priorSolutions = 20.0
	subjectShare   = 0.03
	commonShare    = 0.3
)

// What word order adds.
const (
	pairBonus    = 0.2
	nearBonus    = 0.1
	passageBonus = 0.1
	echoBonus    = 0.3
	phraseBonus  = 2.0
	phaseBonus   = 0.15
	passageWords = 40.0
)
