package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"

	"github.com/reclaim-figures/reclaim/internal/claim"
)

const stagedPrefix = "staged-"

// A Writer replaces the contents of a folder. Files are staged first and moved into place only
// by Commit, so a failure, an interrupt or a full disk before that changes nothing.
type Writer struct {
	Folder
	lock *flock.Flock

	mutex     sync.Mutex
	checksums map[string]string // by name: every file of the new contents
	moves     map[string]string // by name: the staged copy of each that differs from the old
}

// Open takes the folder's lock and reads it. It makes the folder if need be, and refuses one that
// holds someone else's files.
func Open(dir string) (*Writer, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := checkOurs(dir); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another figures command is writing to %s; wait for it, or choose another folder", dir)
	}
	w := &Writer{lock: lock, checksums: map[string]string{}, moves: map[string]string{}}
	var err error
	if w.Folder, err = read(dir); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	w.discard() // what a killed writer left
	if err := os.MkdirAll(filepath.Join(dir, stagingName), 0o777); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return w, nil
}

// checkOurs accepts a folder that has our lock file, or a result (archives drop hidden files), or
// nothing that matters.
func checkOurs(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var foreign []string
	for _, entry := range entries {
		if entry.Name() == lockName {
			return nil
		}
		if !slices.Contains([]string{".gitignore", ".gitkeep", ".DS_Store", "lost+found", CacheName}, entry.Name()) {
			foreign = append(foreign, entry.Name())
		}
	}
	if len(foreign) == 0 {
		return nil
	}
	if folder, err := read(dir); err != nil || len(folder.Records) > 0 {
		return err
	}
	return fmt.Errorf("%s is not an output folder of figures: it holds %s; choose a new or empty folder", dir, foreign[0])
}

// Stage adds a file, named by its slash path, to the new contents. It is safe for concurrent use.
func (w *Writer) Stage(name string, data []byte) error {
	if old, err := os.ReadFile(filepath.Join(w.Dir, name)); err != nil || !bytes.Equal(old, data) {
		return w.Stream(name, writing(data))
	}
	w.enter(name, Checksum(data), "")
	return nil
}

// Stream stages a file without holding it in memory.
func (w *Writer) Stream(name string, write func(io.Writer) error) error {
	staged, hash := filepath.Join(w.Dir, stagingName, stagedPrefix+strings.ReplaceAll(name, "/", "_")), sha256.New()
	if err := writeDurably(staged, func(file io.Writer) error { return write(io.MultiWriter(file, hash)) }); err != nil {
		return err
	}
	w.enter(name, hex.EncodeToString(hash.Sum(nil)), staged)
	return nil
}

// enter lists a file of the new contents, and where it waits unless it is in place already.
func (w *Writer) enter(name, checksum, staged string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.checksums[name] = checksum
	delete(w.moves, name)
	if staged != "" {
		w.moves[name] = staged
	}
}

// Keep carries a file over to the new contents as it is, if we wrote it.
func (w *Writer) Keep(name string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if checksum, ours := w.Manifest.Files[name]; ours {
		w.checksums[name] = checksum
	}
}

func writing(data []byte) func(io.Writer) error {
	return func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	}
}

func writeDurably(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	err = write(file)
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// Commit moves the staged files into place, removes those that we wrote before and no longer
// have, and writes the manifest last.
func (w *Writer) Commit(manifest Manifest) error {
	manifest.Format, manifest.Files = claim.Format, maps.Clone(w.checksums)
	text, err := Encode(manifest)
	if err != nil {
		return err
	}
	staged := filepath.Join(w.Dir, stagingName, stagedPrefix+manifestName)
	if err := writeDurably(staged, writing(text)); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(w.moves))
	for _, name := range names { // all that needs room comes before the first move
		if err := os.MkdirAll(filepath.Dir(filepath.Join(w.Dir, name)), 0o777); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := robustio.Rename(w.moves[name], filepath.Join(w.Dir, name)); err != nil {
			return err
		}
	}
	if err := w.removeStale(); err != nil {
		return err
	}
	return robustio.Rename(staged, filepath.Join(w.Dir, manifestName))
}

// removeStale spares a file that has been edited since we wrote it, and cannot be led out of the
// folder by a manifest from elsewhere.
func (w *Writer) removeStale() error {
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // nothing is buffered
	for name, checksum := range w.Manifest.Files {
		if _, kept := w.checksums[name]; kept {
			continue
		}
		if data, err := root.ReadFile(name); err == nil && Checksum(data) == checksum {
			if err := root.Remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close drops what was not committed, and releases the lock.
func (w *Writer) Close() error {
	w.discard()
	return w.lock.Unlock()
}

// discard is best effort: a staged file that stays does no harm.
func (w *Writer) discard() {
	staging := filepath.Join(w.Dir, stagingName)
	names, _ := fs.Glob(os.DirFS(staging), stagedPrefix+"*")
	for _, name := range names {
		_ = os.Remove(filepath.Join(staging, name))
	}
	_ = os.Remove(staging)
}
