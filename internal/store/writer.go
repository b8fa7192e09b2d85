package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

const stagedPrefix = "staged-"

// A Writer replaces the contents of a folder. Files are staged first and moved into place only
// by Commit, so a failure, an interrupt or a full disk before that changes nothing.
type Writer struct {
	Folder
	lock   *flock.Flock
	inputs []string

	mutex     sync.Mutex
	checksums map[string]string // by name: every file of the new contents
	moves     map[string]string // by name: the staged copy of each that differs from the old
}

// Open takes the folder's lock and reads it. It makes the folder if need be, and refuses one that
// is someone else's. The inputs are what the command reads: they may lie in the folder, and are
// never replaced or removed.
func Open(dir string, inputs ...string) (*Writer, error) {
	if err := CheckOurs(dir, inputs...); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, unusable(dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); err != nil {
		return nil, unusable(dir, err)
	} else if !locked {
		return nil, fmt.Errorf("another figures command is writing to %s; wait for it, or choose another folder", dir)
	}
	w := &Writer{lock: lock, inputs: inputs, checksums: map[string]string{}, moves: map[string]string{}}
	var err error
	if w.Folder, err = read(dir); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	w.discard() // what a killed writer left
	if err := os.MkdirAll(filepath.Join(dir, stagingName), 0o777); err != nil {
		return nil, errors.Join(unusable(dir, err), lock.Unlock())
	}
	return w, nil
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
	staged, hash := w.staged(name), sha256.New()
	if err := writeDurably(staged, func(file io.Writer) error { return write(io.MultiWriter(file, hash)) }); err != nil {
		return err
	}
	w.enter(name, hex.EncodeToString(hash.Sum(nil)), staged)
	return nil
}

// staged is where a file waits for Commit.
func (w *Writer) staged(name string) string {
	return filepath.Join(w.Dir, stagingName, stagedPrefix+strings.ReplaceAll(name, "/", "_"))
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
	if checksum, listed := w.Manifest.Files[name]; listed {
		w.enter(name, checksum, "")
	} else if data, err := os.ReadFile(filepath.Join(w.Dir, name)); err == nil && w.wrote(name) {
		w.enter(name, Checksum(data), "")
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
