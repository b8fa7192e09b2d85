package tex

import "strings"

// gitHubSpelling avoids what GitHub reads as HTML or as the edge of a table's cell, or may trim.
var gitHubSpelling = map[string]string{"<": `\lt `, ">": `\gt `, "|": `\vert `, `\|`: `\Vert `, `\ `: "~"}

// GitHub returns a formula's TeX for GitHub's Markdown, to go between $` and `$ or in a math block.
func (s Span) GitHub() string {
	var out strings.Builder
	in := scanner{tokens: tokenise(s.Source)}
	for len(in.tokens) > 0 {
		token := in.tokens[0]
		in.adjacent(token)
		if token == `\operatorname` { // which GitHub forbids
			token = spellOperator(&in)
		}
		if spelling, ok := gitHubSpelling[token]; ok {
			token = spelling
		}
		out.WriteString(token)
	}
	return strings.TrimRight(out.String(), " ")
}

// spellOperator rewrites the rest of an \operatorname with \mathop.
func spellOperator(in *scanner) string {
	limits := `\nolimits `
	if in.adjacent("*") {
		limits = ""
	}
	var name strings.Builder
	for in.peek() != "}" {
		name.WriteString(in.next())
	}
	return `\mathop{\mathrm` + name.String() + in.next() + "}" + limits
}
