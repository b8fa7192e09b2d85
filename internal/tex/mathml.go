package tex

import (
	"fmt"
	"html"
	"strings"
)

// MathML returns a formula as a <math> element of MathML Core, and text as escaped HTML.
func (s Span) MathML() string {
	switch s.Kind {
	case Inline:
		return element("math", mathML(s.tree, textStyle))
	case Display:
		return element(`math display="block"`, mathML(s.tree, displayStyle))
	}
	return html.EscapeString(s.Source)
}

// element wraps children in a tag, which may carry attributes.
func element(tag string, children ...string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + strings.Join(children, "") + "</" + name + ">"
}

func leaf(tag, text string) string { return element(tag, html.EscapeString(text)) }

// bareOperator has no space of its own: browsers' rules differ from TeX's, and from each other's.
const bareOperator = `mo lspace="0" rspace="0"`

// mathML returns n as exactly one element.
func mathML(n node, st style) string {
	switch n := n.(type) {
	case row:
		return rowML(n, st)
	case fenced:
		return rowML(row(n), st)
	case symbol:
		return symbolML(n)
	case word:
		return leaf("mtext", strings.ReplaceAll(n.text, " ", "\u00A0"))
	case space:
		if n < 0 {
			return element(fmt.Sprintf(`mspace style="margin-left:%.3gem"`, n.ems()))
		}
		return element(fmt.Sprintf(`mspace width="%.3gem"`, n.ems()))
	case delimiter:
		return delimiterML(n)
	case scripted:
		return scriptedML(n, st)
	case fraction:
		tag := "mfrac"
		if !n.bar {
			tag += ` linethickness="0"`
		}
		return element(tag, mathML(n.over, st.fraction()), mathML(n.under, st.fraction()))
	case root:
		if n.index == nil {
			return element("msqrt", mathML(n.body, st))
		}
		return element("mroot", mathML(n.body, st), mathML(n.index, scriptScriptStyle))
	case accented:
		return accentedML(n, st)
	case stacked:
		tag := "mover"
		if n.below {
			tag = "munder"
		}
		return element(tag, mathML(n.base, st), mathML(n.note, st.script()))
	case styled:
		tag := fmt.Sprintf(`mstyle displaystyle="%t" scriptlevel="0"`, n.display)
		return element(tag, mathML(n.body, outerStyle(n.display)))
	case table:
		return tableML(n)
	}
	return ""
}

func rowML(r row, st style) string {
	var children []string
	for r = r.spaced(st >= scriptStyle); len(r) > 0; {
		if tag, text := uprightRun(r); len(text) > 1 {
			children, r = append(children, leaf(tag, text)), r[len(text):]
			continue
		}
		children, r = append(children, mathML(r[0], st)), r[1:]
	}
	if len(children) == 1 {
		return children[0]
	}
	return element("mrow", children...)
}

// uprightRun returns the number or upright name that r starts with, which a screen reader should
// meet as one token.
func uprightRun(r row) (tag, text string) {
	for _, n := range r {
		s, _ := n.(symbol)
		var kind string
		switch c := s.shape(); {
		case isDigit(c) || c == '.':
			kind = "mn"
		case isLetter(c):
			kind = "mi"
		}
		if kind == "" || tag != "" && kind != tag {
			break
		}
		tag, text = kind, text+string(s.char)
	}
	return tag, text
}

func symbolML(s symbol) string {
	text := string(s.shape())
	switch {
	case s.kind == operator:
		return leaf(bareOperator+` movablelimits="false"`, text)
	case s.kind != ordinary || strings.ContainsRune(delimiterChars, s.char):
		return leaf(bareOperator+` stretchy="false"`, text)
	case isDigit(s.char) || s.char == '.':
		return leaf("mn", text)
	case s.shape() == s.char:
		return leaf(`mi mathvariant="normal"`, text)
	}
	return leaf("mi", text)
}

func delimiterML(d delimiter) string {
	if d.char == 0 {
		return element("mrow")
	}
	tag := bareOperator + ` stretchy="true" symmetric="true"`
	if d.height > 0 {
		tag += fmt.Sprintf(` minsize="%gem" maxsize="%[1]gem"`, d.height)
	}
	return leaf(tag, string(d.char))
}

func scriptedML(s scripted, st style) string {
	tags := [3]string{"msub", "msup", "msubsup"}
	if st == displayStyle && takesLimits(s.base) {
		tags = [3]string{"munder", "mover", "munderover"}
	}
	base, sub, sup := mathML(s.base, st), mathML(s.sub, st.script()), mathML(s.superscript(), st.script())
	switch {
	case sup == "":
		return element(tags[0], base, sub)
	case sub == "":
		return element(tags[1], base, sup)
	}
	return element(tags[2], base, sub, sup)
}

func accentedML(a accented, st style) string {
	body := mathML(a.body, st)
	switch a.mark.combining { // browsers stretch a border better than they do a bar
	case overline:
		return element(`mrow style="border-top:0.065em solid;padding-top:0.12em"`, body)
	case underline:
		return element(`mrow style="border-bottom:0.065em solid;padding-bottom:0.12em"`, body)
	}
	mark := leaf(fmt.Sprintf(`%s stretchy="%t"`, bareOperator, a.mark.wide), string(a.mark.spacing))
	return element(`mover accent="true"`, body, mark)
}

// alignments spells out for Chromium and Firefox what they do not take from text-align alone.
var alignments = map[byte]string{
	'l': "text-align:left;text-align:-webkit-left",
	'c': "text-align:center;text-align:-webkit-center",
	'r': "text-align:right;text-align:-webkit-right",
}

func tableML(t table) string {
	rows := make([]string, len(t.rows))
	for i, cells := range t.rows {
		children := make([]string, len(cells))
		for column, cell := range cells {
			tag := fmt.Sprintf(`mtd style="padding:0.2em 0 0.2em %.3gem;%s"`,
				t.gapBefore(column).ems(), alignments[t.align[column]])
			children[column] = element(tag, mathML(cell, outerStyle(t.equations)))
		}
		rows[i] = element("mtr", children...)
	}
	return element(fmt.Sprintf(`mtable displaystyle="%t"`, t.equations), rows...)
}
