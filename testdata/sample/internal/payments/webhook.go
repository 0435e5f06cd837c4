// Package payments handles the payment provider's events.
package payments

import "database/sql"

// claim reports whether this delivery is the first of its event.
func claim(tx *sql.Tx, event string) (bool, error) {
	const query = `INSERT INTO handled_events (id) VALUES ($1) ON CONFLICT DO NOTHING`
	result, err := tx.Exec(query, event)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows == 1, err
}
