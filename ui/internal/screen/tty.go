package screen

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2"
)

// OpenTerminal returns a screen on the process's terminal.
func OpenTerminal() (tcell.Screen, error) {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, err
	}
	return tcell.NewTerminfoScreenFromTty(&translatingTty{Tty: tty, term: os.Getenv("TERM")})
}

var (
	keySequence = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\x1b\[[0-9;]+[~_]`)
	})
	unfinishedSequence = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\x1b\[[0-9;]{0,40}$`)
	})
)

// translatingTty rewrites the key sequences that tcell drops or misreads into ones that it reads correctly.
type translatingTty struct {
	tcell.Tty
	term       string // the value of TERM
	unfinished []byte // the start of a sequence whose end has not arrived
	ready      []byte
}

func (t *translatingTty) Read(p []byte) (int, error) {
	if len(t.ready) == 0 {
		n, err := t.Tty.Read(p)
		if err != nil {
			return n, err
		}
		input := slices.Concat(t.unfinished, p[:n])
		t.unfinished = unfinishedSequence().Find(input)
		t.ready = keySequence().ReplaceAllFunc(input[:len(input)-len(t.unfinished)], func(sequence []byte) []byte {
			return []byte(t.translate(string(sequence)))
		})
	}
	n := copy(p, t.ready)
	t.ready = t.ready[n:]
	return n, nil
}

func (t *translatingTty) translate(sequence string) string {
	params, final := strings.Split(sequence[2:len(sequence)-1], ";"), sequence[len(sequence)-1]
	// These are the VT220's codes for F1 to F20.
	functionKeys := strings.Fields("11 12 13 14 15 17 18 19 20 21 23 24 25 26 28 29 31 32 33 34")
	switch index := slices.Index(functionKeys, params[0]); {
	case final == '~' && len(params) == 1 && index >= 12:
		return fmt.Sprintf("\x1b[%s;2~", functionKeys[index-shiftOffset(t.term)])
	case final == '~' && len(params) == 3 && params[0] == "27":
		// tcell reads xterm's form only for Latin-1, and so drops a capital Ж. It reads kitty's form for any character.
		if character, _ := strconv.Atoi(params[2]); character > 0xff {
			return fmt.Sprintf("\x1b[%d;%su", character, params[1])
		}
	case final == '_' && len(params) == 6 && params[2] == "0":
		// Windows may send no character for a key pressed with Ctrl, and tcell then drops it.
		const virtualSpace, virtualSlash = "32", "191"
		const ctrlKeys, altKeys = 0x0c, 0x03 // Together they stand for AltGr.
		character, known := map[string]rune{virtualSpace: ' ', virtualSlash: '/'}[params[0]]
		if held, _ := strconv.Atoi(params[4]); known && held&ctrlKeys != 0 && held&altKeys == 0 {
			params[2] = strconv.Itoa(int(character))
			return "\x1b[" + strings.Join(params, ";") + "_"
		}
	}
	return sequence
}

// shiftOffset returns what Shift adds to a function key's number, in terminals that send the result as F13 to F20.
func shiftOffset(term string) int {
	switch {
	case strings.HasPrefix(term, "linux"):
		return 12
	case strings.HasPrefix(term, "rxvt"), strings.HasPrefix(term, "putty"):
		return 10
	}
	return 8 // Terminal.app calls itself xterm, which sends other codes for these keys.
}
