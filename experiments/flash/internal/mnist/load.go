package mnist

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// trainingImages matches the names in use: train-images-idx3-ubyte,
// train-images.idx3-ubyte and emnist-digits-train-images-idx3-ubyte.gz.
var trainingImages = regexp.MustCompile(`(?i)^([^.].*)?train[-_]images[-_.]idx3[-_]ubyte(\.gz)?$`)

// Load reads the training images in a folder of IDX files, gzipped or not.
// Several such files are an error unless they hold the same images, as an
// archive and its unpacked copy do.
func Load(dir string) (Images, error) {
	paths, err := find(dir)
	if err != nil {
		return Images{}, err
	}
	images, err := readFileOnce(paths[0])
	if err != nil {
		return Images{}, err
	}
	for _, path := range paths[1:] {
		other, err := readFileOnce(path)
		if err != nil {
			return Images{}, err
		}
		if other.Sum() != images.Sum() {
			return Images{}, fmt.Errorf("%s and %s hold different training images: keep one of them in the folder",
				paths[0], path)
		}
	}
	return images, nil
}

// find lists the files of training images in dir, of which there is at least one.
func find(dir string) ([]string, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name the folder that holds the IDX files", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("reading the data folder: %w", err)
	}
	var paths []string
	for _, entry := range entries {
		if trainingImages.MatchString(entry.Name()) && !entry.IsDir() {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no training images: expected train-images-idx3-ubyte, with or without .gz",
			dir)
	}
	return paths, nil
}

func readFile(path string) (Images, error) {
	file, err := os.Open(path)
	if err != nil {
		return Images{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	images, err := read(file)
	if err != nil {
		return Images{}, fmt.Errorf("%s: %w", path, err)
	}
	return images, nil
}
