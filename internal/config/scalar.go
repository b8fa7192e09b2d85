package config

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reclaim-figures/reclaim/internal/words"
)

const (
	longestString = 10_000
	quoteHint     = `write text with backslashes in single quotes, as in '$\beta$'`
)

// A Literal is a number, a truth value or a string, in the one spelling that a program is given. It
// may be a list of those, joined by ListSeparator.
type Literal string

// ListSeparator stands between the items of a Literal. No string of a setting can hold it.
const ListSeparator = "\n"

// NumberLiteral spells a number: in full if it is whole, else in the fewest digits that read back.
func NumberLiteral(x float64) Literal {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return Literal(strconv.FormatInt(int64(x), 10))
	}
	return Literal(strconv.FormatFloat(x, 'g', -1, 64))
}

func decodeLiteral(value any, into *Literal) (string, error) {
	if bare, ok := value.(word); ok {
		value = bare.typed()
	}
	switch typed := value.(type) {
	case bool, int64:
		*into = Literal(fmt.Sprint(typed))
		return string(*into), nil
	case float64:
		x, err := toNumber(typed, "[-1e308, 1e308]")
		*into = NumberLiteral(x)
		return string(*into), err
	case string, word:
		text, err := toString(typed, nil)
		*into = Literal(text)
		return quote(text), err
	case []any:
		return decodeLiterals(typed, into)
	}
	return "", mismatch("a number, a string, true or false, or a list of those", value)
}

func decodeLiterals(values []any, into *Literal) (string, error) {
	items, spellings := make([]string, len(values)), make([]string, len(values))
	for i, value := range values {
		var item Literal
		var err error
		if spellings[i], err = decodeLiteral(value, &item); err != nil {
			return "", fmt.Errorf("item %d: %w", i+1, err)
		}
		items[i] = string(item)
	}
	*into = Literal(strings.Join(items, ListSeparator))
	return "[" + strings.Join(spellings, ", ") + "]", nil
}

// decodeScalar sets a field and returns the value's canonical spelling.
func decodeScalar(value any, into reflect.Value, tag reflect.StructTag) (string, error) {
	if literal, ok := into.Addr().Interface().(*Literal); ok {
		return decodeLiteral(value, literal)
	}
	if parser, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok {
		text, err := toString(value, nil)
		if err != nil {
			return "", err
		}
		return quote(text), parser.UnmarshalText([]byte(text))
	}
	if bare, ok := value.(word); ok && into.Kind() != reflect.String {
		value = bare.typed()
	}
	switch into.Kind() {
	case reflect.String:
		text, err := toString(value, choices(into.Type(), tag))
		into.SetString(text)
		return quote(text), err
	case reflect.Bool:
		truth, ok := value.(bool)
		if !ok {
			return "", mismatch("true or false", value)
		}
		into.SetBool(truth)
		return strconv.FormatBool(truth), nil
	case reflect.Int, reflect.Int64:
		x, err := toNumber(value, limits(tag.Get("range")))
		if err == nil && x != math.Trunc(x) {
			err = mismatch("a whole number", value)
		}
		into.SetInt(int64(x))
		return strconv.FormatInt(int64(x), 10), err
	case reflect.Float64:
		x, err := toNumber(value, limits(tag.Get("range")))
		into.SetFloat(x)
		return strconv.FormatFloat(x, 'g', -1, 64), err
	}
	return "", fmt.Errorf("a setting cannot have the type %s", into.Type())
}

func toString(value any, choices []string) (string, error) {
	if bare, ok := value.(word); ok {
		value = string(bare)
	}
	text, ok := value.(string)
	switch {
	case !ok:
		return "", mismatch("a string", value)
	case len(text) > longestString:
		return "", fmt.Errorf("a string may have at most %d bytes", longestString)
	case strings.ContainsFunc(text, unicode.IsControl):
		// In double quotes, \beta, \nabla and \theta begin with control characters.
		return "", errors.New("the string holds a control character; " + quoteHint)
	case strings.ContainsRune(text, unicode.ReplacementChar):
		return "", errors.New("the string is not valid UTF-8; save the file as UTF-8")
	case choices != nil && !slices.Contains(choices, text):
		return "", words.Unknown("value", text, choices)
	}
	return text, nil
}

func toNumber(value any, allowed limits) (float64, error) {
	var x float64
	switch value := value.(type) {
	case int64:
		x = float64(value)
	case float64:
		x = value
	case word: // such as .5, which TOML spells 0.5
		var err error
		if x, err = strconv.ParseFloat(string(value), 64); err != nil {
			return 0, mismatch("a number", value)
		}
	default:
		return 0, mismatch("a number", value)
	}
	switch {
	case allowed == "":
		return 0, errors.New("the field has no range tag")
	case math.IsNaN(x) || math.IsInf(x, 0):
		return 0, mismatch("a finite number", value)
	case !allowed.contain(x):
		return 0, fmt.Errorf("%v is out of range: it must lie in %s", value, allowed)
	case x == 0:
		return 0, nil // not -0, which would be another setting to the cache
	}
	return x, nil
}

// limits is an interval as mathematics writes it: "(0, 1]".
type limits string

func (l limits) contain(x float64) bool {
	first, second, _ := strings.Cut(strings.Trim(string(l), "[]()"), ",")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(first), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(second), 64)
	return lowErr == nil && highErr == nil &&
		(x > low || x == low && l[0] == '[') && (x < high || x == high && l[len(l)-1] == ']')
}

func choices(t reflect.Type, tag reflect.StructTag) []string {
	if chooser, ok := reflect.New(t).Interface().(Chooser); ok {
		return chooser.Choices()
	}
	if names, ok := tag.Lookup("oneof"); ok {
		return strings.Fields(names)
	}
	return nil
}

// allowed tells a user what a key accepts, if that is limited.
func allowed(t reflect.Type, tag reflect.StructTag) string {
	for t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if names := choices(t, tag); names != nil {
		return strings.Join(names, ", ")
	}
	return tag.Get("range")
}

func mismatch(wanted string, value any) error {
	var found string
	switch value := value.(type) {
	case string, word:
		found = fmt.Sprintf("the string %.60q", value)
	case tree:
		found = "a table"
	case []any, []tree:
		found = "a list"
	default:
		found = fmt.Sprint(value)
	}
	return fmt.Errorf("expected %s, found %s", wanted, found)
}

// quote spells a string in TOML. It holds no control characters.
func quote(text string) string {
	if strings.ContainsAny(text, `\"`) && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return `"` + escaper.Replace(text) + `"`
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
