package mnist

import (
	"os"
	"sync"
)

// A fileVersion tells a file from any other, and from itself before a change.
type fileVersion struct {
	path           string
	size, modified int64
}

// decoded holds the images of each file that has been read, since several experiments of one run learn the same.
var decoded = struct {
	sync.Mutex
	images map[fileVersion]Images
}{images: map[fileVersion]Images{}}

// readFileOnce is readFile, unless this version of the file has been read already.
func readFileOnce(path string) (Images, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Images{}, err
	}
	version := fileVersion{path: path, size: info.Size(), modified: info.ModTime().UnixNano()}
	decoded.Lock()
	defer decoded.Unlock()
	if images, found := decoded.images[version]; found {
		return images, nil
	}
	images, err := readFile(path)
	if err != nil {
		return Images{}, err
	}
	images.sum = images.Sum()
	decoded.images[version] = images
	return images, nil
}
