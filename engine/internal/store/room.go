package store

import (
	"errors"
	"os"
)

// CheckRoom fails if a file cannot grow. A child that wrote to it may then have been
// cut short by a full disk, whatever its exit code says. The child must have ended.
func CheckRoom(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	_, err = file.WriteAt([]byte{'\n'}, info.Size())
	return errors.Join(err, file.Truncate(info.Size()))
}
