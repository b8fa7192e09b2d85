package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"time"

	"github.com/reclaim-figures/reclaim/internal/config"
)

// A Manifest is run.json, the only file that holds times, the host and builds.
type Manifest struct {
	Format  int       `json:"format"`
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	Host    string    `json:"host"`
	System  string    `json:"system"`

	Builds   map[string]string `json:"builds"`             // by id: the executable that made the result
	Failures map[string]string `json:"failures,omitempty"` // by id: why the last attempt failed
	Style    []config.Setting  `json:"style,omitempty"`    // where it differs from the default
	Files    map[string]string `json:"files"`              // by name: the Checksum of each file that we wrote
}

// Checksum is the SHA-256 of a file's contents.
func Checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// numberList matches an indented JSON array of numbers. A string holds no raw newline, so it
// cannot match inside one.
var numberList = regexp.MustCompile(`\[\n[-+.,\de\s]*(?:"(?:-?inf|nan)"[-+.,\de\s]*)*\]`)

// Encode writes a value as JSON that people can read and diff, with each series on one line.
func Encode[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return numberList.ReplaceAllFunc(text.Bytes(), func(list []byte) []byte {
		return bytes.Join(bytes.Fields(list), nil)
	}), nil
}
