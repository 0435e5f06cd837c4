package queue

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// The types of the tasks that the phases make.
const (
	Implement = "implement"
	EdgeCase  = "edge-case"
	ReviewFix = "review-fix" // blocks all other work until it is completed
)

const (
	defaultPriority   = 5
	defaultMaxRetries = 3
)

// A Task is what we understand of a queue entry. The entry itself is kept whole.
type Task struct {
	ID           string   `json:"id"`
	Key          string   `json:"-"` // idempotencyKey
	Type         string   `json:"type"`
	State        State    `json:"state"`
	Priority     int      `json:"priority"`
	Dependencies []string `json:"dependencies"`
	Action       string   `json:"action"`
	Target       string   `json:"target"`
	Goal         string   `json:"goal"`
	Retries      int      `json:"retries"`
	MaxRetries   int      `json:"max_retries"`
	LastError    string   `json:"last_error"`
	StartTree    string   `json:"-"` // the project's files before the first attempt, as a git tree

	entry object
}

// Title names the task in a line. Other tools put only a verb in the action.
func (t Task) Title() string {
	if strings.Contains(t.Action, " ") {
		return t.Action
	}
	return cmp.Or(t.entry.text("title"), t.Goal, t.Action, t.ID)
}

// Extra returns, as JSON, the fields that another tool or a person gave the task
// and that we have no name for; "" if there are none.
func (t Task) Extra() string {
	extra := t.entry.without("id", "idempotencyKey", "type", "priority", "dependencies", "payload", "createdAt",
		"retries", "maxRetries", "lastError", "startTree", "claimedBy", "claimedAt", "failedAt", "completedAt")
	if payload, err := parseObject(t.entry.get("payload")); err == nil {
		extra = append(extra, payload.without("action", "target", "goal")...)
	}
	if len(extra) == 0 {
		return ""
	}
	return string(extra.json())
}

func parseTask(data json.RawMessage, state State) (Task, error) {
	entry, err := parseObject(data)
	if err != nil {
		return Task{}, err
	}
	t := Task{
		ID: entry.text("id"), Key: entry.text("idempotencyKey"), Type: entry.text("type"), State: state,
		LastError: entry.text("lastError"), StartTree: entry.text("startTree"), entry: entry,
	}
	if t.ID == "" {
		return t, errors.New(`it has no "id"`)
	}
	payload, _ := parseObject(entry.get("payload"))
	t.Action, t.Target = payload.text("action"), payload.text("target")
	t.Goal = cmp.Or(payload.text("goal"), payload.text("description"), entry.text("description"), entry.text("payload"))

	var errs [4]error
	t.Priority, errs[0] = priority(entry)
	t.Retries, errs[1] = number(entry, "retries", 0)
	t.MaxRetries, errs[2] = number(entry, "maxRetries", defaultMaxRetries)
	t.Dependencies, errs[3] = dependencies(entry)
	return t, cmp.Or(errs[:]...)
}

func priority(entry object) (int, error) {
	switch strings.ToLower(entry.text("priority")) {
	case "critical":
		return 10, nil
	case "high":
		return 8, nil
	case "medium", "normal":
		return defaultPriority, nil
	case "low":
		return 2, nil
	}
	return number(entry, "priority", defaultPriority)
}

func number(entry object, key string, missing int) (int, error) {
	if entry.get(key) == nil {
		return missing, nil
	}
	n, err := strconv.ParseFloat(entry.text(key), 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > math.MaxInt32 {
		return 0, fmt.Errorf("its %q is not a usable number", key)
	}
	return int(n), nil
}

func dependencies(entry object) ([]string, error) {
	ids := []string{}
	value := entry.get("dependencies")
	if value == nil || string(value) == `""` {
		return ids, nil
	}
	var items []json.RawMessage
	if json.Unmarshal(value, &items) != nil {
		items = []json.RawMessage{value} // one id, without its list
	}
	for _, item := range items {
		id := scalar(item)
		if id == "" {
			return nil, errors.New(`its "dependencies" is not a list of ids`)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// newEntry writes a task of our own in the shared form.
func newEntry(t Task) object {
	payload := object{{"action", encode(t.Action)}, {"target", encode(t.Target)}, {"goal", encode(t.Goal)}}
	return object{
		{"id", encode(t.ID)},
		{"idempotencyKey", encode(t.Key)},
		{"type", encode(t.Type)},
		{"priority", encode(t.Priority)},
		{"dependencies", encode(t.Dependencies)},
		{"payload", payload.json()},
		{"createdAt", now()},
		{"retries", encode(0)},
		{"maxRetries", encode(t.MaxRetries)},
	}
}

func now() json.RawMessage { return encode(time.Now().UTC().Format(time.RFC3339)) }
