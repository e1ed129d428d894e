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

	"github.com/google/renameio/v2"
)

// Sum returns the SHA-256 of data in hex.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Stamp returns a value that changes whenever a file of the folder is written,
// or "" if it is not a regular file. The hash tells writes apart that fall in
// one tick of the file system's clock.
func (f Folder) Stamp(file string) (string, error) {
	info, err := f.statRegular(file)
	if info == nil {
		return "", err
	}
	if info.Size() > maxDocument { // No guard accepts it, and it may take minutes to read.
		return fmt.Sprintf("%d:%d", info.ModTime().UnixNano(), info.Size()), nil
	}
	hash, err := f.Hash(file)
	return fmt.Sprintf("%d:%.16s", info.ModTime().UnixNano(), hash), err
}

// statRegular returns the information of a regular file. It returns nil for a missing file, and for a pipe or a device, whose
// reading might never end.
func (f Folder) statRegular(file string) (fs.FileInfo, error) {
	info, err := os.Stat(f.Path(file))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, nil
	}
	return info, err
}

// Hash returns the SHA-256 of a file of the folder, or "" if it is not a regular file.
func (f Folder) Hash(file string) (string, error) {
	if info, err := f.statRegular(file); info == nil {
		return "", err
	}
	src, err := os.Open(f.Path(file))
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, src)
	return hex.EncodeToString(sum.Sum(nil)), errors.Join(err, src.Close())
}

// maxDocument is the size in bytes of the largest document that is read or copied.
const maxDocument = 64 << 20

// Read returns a document of the folder. One that is missing gives fs.ErrNotExist.
func (f Folder) Read(file string) ([]byte, error) {
	info, err := f.statRegular(file)
	switch {
	case err != nil:
		return nil, err
	case info == nil:
		return nil, fmt.Errorf("%s: %w", f.Path(file), fs.ErrNotExist)
	case info.Size() > maxDocument:
		return nil, fmt.Errorf("%s is %w", f.Path(file), errTooLarge)
	}
	return os.ReadFile(f.Path(file))
}

var errTooLarge = errors.New("larger than the limit of 64 MiB for a document; make it shorter")

// Keep stores a copy of a document and returns its hash, or "" if there is no
// such file. One past the size limit, which no guard accepts, is not kept.
func (f Folder) Keep(file string) (string, error) {
	data, err := f.Read(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errTooLarge) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return f.Put(data)
}

// Put stores data under its hash, durably, and returns the hash.
func (f Folder) Put(data []byte) (string, error) {
	hash := Sum(data)
	if old, err := os.ReadFile(f.Private(hash)); err == nil && bytes.Equal(old, data) {
		return hash, nil
	}
	if err := f.Replace(filepath.Join(storeName, hash), data); err != nil {
		return "", err
	}
	return hash, syncDir(f.Path(storeName))
}

// Get returns what was stored under a hash.
func (f Folder) Get(hash string) ([]byte, error) {
	path := f.Private(filepath.Base(hash))
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("the run's stored copy cannot be read: %w", err)
	}
	if Sum(data) != hash {
		return nil, fmt.Errorf("the run's stored copy %s was changed; put it back from a backup", path)
	}
	return data, nil
}

// Replace writes a file of the folder whole or not at all.
func (f Folder) Replace(file string, data []byte) error {
	return renameio.WriteFile(f.Path(file), data, fileMode, renameio.WithTempDir(f.Path(storeName)))
}
