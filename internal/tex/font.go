package tex

import "codeberg.org/go-fonts/stix/stix2mathregular"

// MathFont returns STIX Two Math as an OpenType file, for a page that shows MathML.
func MathFont() []byte { return stix2mathregular.TTF }
