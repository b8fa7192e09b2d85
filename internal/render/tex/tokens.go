package tex

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

const controlSpace = `\ `

// tokenise splits a formula into tokens. A token is a command, with its backslash, or one character.
func tokenise(source string) []string {
	tokens := make([]string, 0, len(source))
	for source != "" {
		length := tokenLength(source)
		tokens = append(tokens, source[:length])
		source = source[length:]
	}
	return tokens
}

// tokenLength returns the number of bytes in the first token. A command's name is letters, or one other character.
func tokenLength(source string) int {
	name, isCommand := strings.CutPrefix(source, `\`)
	if rest := strings.TrimLeftFunc(name, isLetter); isCommand && len(rest) < len(name) {
		return len(source) - len(rest)
	}
	_, size := utf8.DecodeRuneInString(name)
	return len(source) - len(name) + size
}

func trimSpaces(tokens []string) []string {
	for len(tokens) > 0 && tokens[0] == " " {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1] == " " {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// scanner hands out tokens, and keeps the first error. After an error it has no tokens left, so
// the parser unwinds without checking at each step.
type scanner struct {
	tokens []string
	err    error
}

func (s *scanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
	s.tokens = nil
}

// peek skips spaces and returns the next token, or "" at the end.
func (s *scanner) peek() string {
	for s.adjacent(" ") {
	}
	if len(s.tokens) == 0 {
		return ""
	}
	return s.tokens[0]
}

func (s *scanner) next() string {
	if s.peek() == "" {
		return ""
	}
	return s.take()
}

// take returns the next token, even a space. There must be one.
func (s *scanner) take() string {
	token := s.tokens[0]
	s.tokens = s.tokens[1:]
	return token
}

// adjacent takes token if it comes next, with no space before it.
func (s *scanner) adjacent(token string) bool {
	if len(s.tokens) == 0 || s.tokens[0] != token {
		return false
	}
	s.tokens = s.tokens[1:]
	return true
}

// accept takes token if it comes next.
func (s *scanner) accept(token string) bool { return s.peek() == token && s.adjacent(token) }

func (s *scanner) expect(token string) {
	if s.accept(token) {
		return
	}
	if found := s.peek(); found != "" {
		s.failf("expected %s but found %s", token, found)
	}
	s.failf("missing %s", token)
}

// reject explains why token cannot stand where it does.
func (s *scanner) reject(token string) { s.failf("%w", unexpected(token)) }

func unexpected(token string) error {
	char, _ := utf8.DecodeRuneInString(token)
	switch {
	case token == `\$`:
		return errors.New(`\$ belongs outside the formula`)
	case token == "%" || token == "#":
		return fmt.Errorf(`unexpected %s (write \%[1]s)`, token)
	case endsRow(token) || token == `\limits` || token == `\nolimits`:
		return fmt.Errorf("unexpected %s", token)
	case char == '\\':
		return fmt.Errorf("unknown command %s", token)
	}
	if command, ok := Command(char); ok {
		return fmt.Errorf("unexpected %s (write %s)", token, command)
	}
	return fmt.Errorf("unexpected %q", char)
}
