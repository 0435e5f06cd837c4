// Package export writes a shop's orders as CSV.
package export

import (
	"context"
	"database/sql"
	"io"
)

// Orders writes the lines of each order.
func Orders(ctx context.Context, db *sql.DB, w io.Writer, ids []int64) error {
	for _, id := range ids {
		// One function a row, so that its connection is released at once.
		if err := writeLines(ctx, db, w, id); err != nil {
			return err
		}
	}
	return nil
}
