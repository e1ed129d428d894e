package call

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// output is a visit's set of files. The log keeps what earlier calls of the
// visit printed; stdout and stderr hold the latest call alone.
type output struct {
	log, stdout, stderr *os.File
}

func (p *Plan) openOutput() (*output, error) {
	var out output
	var errs [5]error
	errs[0] = p.savePrompt()
	out.log, errs[1] = store.Open(p.path("log"), os.O_APPEND)
	out.stdout, errs[2] = store.Open(p.path("stdout"), os.O_TRUNC)
	out.stderr, errs[3] = store.Open(p.path("stderr"), os.O_TRUNC)
	if p.visit.Index > 0 {
		errs[4] = p.folder.LinkLive(p.visit.Index, p.visit.Node)
	}
	for _, err := range errs {
		if err != nil {
			_ = out.close()
			return nil, fmt.Errorf("its output cannot be saved: %w", err)
		}
	}
	if size, err := out.log.Seek(0, io.SeekEnd); err == nil && size > 0 {
		notice := "starting again"
		if p.followsUp {
			notice = "going on with a person's message"
		}
		out.logNotice(notice)
	}
	return &out, nil
}

// savePrompt writes the call's text to its file. A follow-up is added to the prompt that it follows.
func (p *Plan) savePrompt() error {
	if !p.followsUp {
		return store.Write(p.path("prompt"), []byte(p.text))
	}
	file, err := store.Open(p.path("prompt"), os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n[loopdesk] then, in the same session:\n" + p.text)
	return errors.Join(err, file.Close())
}

// logged returns a writer to one of the call's streams, which writes to the log too.
func (o *output) logged(stream *os.File) io.Writer { return twoFiles{stream, o.log} }

// logNotice writes a message from Loopdesk itself to the log.
func (o *output) logNotice(text string) { fmt.Fprintf(o.log, "\n[loopdesk] %s\n", text) }

func (o *output) close() error {
	return errors.Join(o.log.Close(), o.stdout.Close(), o.stderr.Close())
}
