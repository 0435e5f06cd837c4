package queue

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// An object is a JSON object that keeps its members' order and exact values,
// which neither a struct nor a map does.
type object []member

type member struct {
	key   string
	value json.RawMessage
}

// parseObject splits data, which must be valid JSON.
func parseObject(data json.RawMessage) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, err := decoder.Token(); err != nil || token != json.Delim('{') {
		return nil, errors.New("it is not an object")
	}
	o := object{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var m member
		m.key, _ = token.(string)
		if err := decoder.Decode(&m.value); err != nil {
			return nil, err
		}
		o = append(o, m)
	}
	return o, nil
}

func (o object) index(key string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.key == key })
}

// get returns nil for a member that is missing or null.
func (o object) get(key string) json.RawMessage {
	if i := o.index(key); i >= 0 && string(o[i].value) != "null" {
		return o[i].value
	}
	return nil
}

// text returns a string's content, or a number as it is written.
func (o object) text(key string) string { return scalar(o.get(key)) }

func scalar(value json.RawMessage) string {
	var s string
	if json.Unmarshal(value, &s) == nil {
		return s
	}
	var n json.Number
	if json.Unmarshal(value, &n) == nil {
		return n.String()
	}
	return ""
}

// with returns a copy of o in which key has value.
func (o object) with(key string, value json.RawMessage) object {
	o = slices.Clone(o)
	if i := o.index(key); i >= 0 {
		o[i].value = value
		return o
	}
	return append(o, member{key, value})
}

func (o object) without(keys ...string) object {
	return slices.DeleteFunc(slices.Clone(o), func(m member) bool { return slices.Contains(keys, m.key) })
}

func (o object) json() json.RawMessage {
	members := make([][]byte, len(o))
	for i, m := range o {
		members[i] = slices.Concat(encode(m.key), []byte(":"), m.value)
	}
	return join("{", members, "}")
}

func join(open string, items [][]byte, closing string) json.RawMessage {
	return slices.Concat([]byte(open), bytes.Join(items, []byte(",")), []byte(closing))
}

// encode leaves <, > and & readable, since people open these files.
func encode[T string | int | []string](value T) json.RawMessage {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // these types always encode
	return bytes.TrimSpace(b.Bytes())
}
