package mnist

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsDecodedAgainOnlyWhenItHasChanged(t *testing.T) {
	const name = "train-images-idx3-ubyte"
	dir := folder(t, map[string][]byte{name: tiny.encode()})
	load := func() Images {
		images, err := Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		return images
	}
	if first, second := load(), load(); &first.Pixels[0] != &second.Pixels[0] {
		t.Error("two callers have a copy of the pixels each")
	}

	other := Images{Count: 1, Rows: 1, Columns: 1, Pixels: []byte{7}}
	if err := os.WriteFile(filepath.Join(dir, name), other.encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := load(); got.Sum() != other.Sum() {
		t.Errorf("after a change, got %d images", got.Count)
	}
}
