// Package curate keeps a folder tidy as a whole: its tags, its figures, merging
// two solutions into one, and promoting one to a shared store.
package curate
