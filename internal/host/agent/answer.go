package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// A checker finds the answer in a reply, or says why there is none that will do.
type checker func(reply) (json.RawMessage, error)

func newChecker(req Request) (checker, error) {
	if req.Schema == nil {
		return nil, nil
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(req.Schema, &schema); err != nil {
		return nil, fmt.Errorf("answer schema: %w", err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("answer schema: %w", err)
	}
	return func(r reply) (json.RawMessage, error) {
		answer := r.structured
		if answer == nil {
			answer = objectIn(r.text)
		}
		var value any
		if err := json.Unmarshal(answer, &value); err != nil {
			return nil, errors.New("it holds no JSON object")
		}
		if err := resolved.Validate(value); err != nil {
			return nil, fmt.Errorf("it does not fit the schema: %s", excerpt(strings.TrimPrefix(err.Error(), "validating root: ")))
		}
		if req.Check != nil {
			if err := req.Check(answer); err != nil {
				return nil, err
			}
		}
		return answer, nil
	}, nil
}

// objectIn returns the longest JSON object in a message, since a model without a
// schema flag likes to wrap its answer in a code fence or a sentence.
func objectIn(message string) json.RawMessage {
	const maxFalseStarts = 200 // each costs a scan, so text full of braces must not be quadratic
	var longest json.RawMessage
	for falseStarts := 0; falseStarts < maxFalseStarts; {
		start := strings.IndexByte(message, '{')
		if start < 0 {
			break
		}
		message = message[start:]
		var object json.RawMessage
		if json.NewDecoder(strings.NewReader(message)).Decode(&object) != nil {
			message = message[1:]
			falseStarts++
			continue
		}
		if len(object) > len(longest) {
			longest = object
		}
		message = message[len(object):]
	}
	return longest
}

func compact(schema json.RawMessage) string {
	var b bytes.Buffer
	if json.Compact(&b, schema) != nil {
		return string(schema)
	}
	return b.String()
}
