package chart

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var galleryDir = flag.String("gallery", "", "write a figure of each kind to this folder, to look at")

func TestGallery(t *testing.T) {
	if *galleryDir == "" {
		t.Skip("give -gallery DIR")
	}
	for _, width := range []string{"neurips", "icml"} {
		for _, figure := range gallery() {
			for format, image := range mustDraw(t, figure, styleOf(t, `style.width = "`+width+`"`), SVG, PNG, PDF).Images {
				if err := os.WriteFile(filepath.Join(*galleryDir, figure.ID+"-"+width+"."+string(format)), image, 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
