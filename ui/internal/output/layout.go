package output

// layout wraps a log to a width, and moves through it by rows.
type layout struct {
	log   *log
	width int
}

func (l layout) rows(start, end int64, style *textStyle) []row {
	if l.log.overwritten(end) {
		return nil
	}
	return wrap(splitCells(decode(l.log.read(start, end), style), start), l.width)
}

func (l layout) up(p rowPos, rows int) rowPos {
	p.row -= max(rows, 0)
	for p.row < 0 && p.offset > 0 && l.log.err == nil {
		start := l.log.pieceStart(p.offset)
		p = rowPos{start, p.row + len(l.rows(start, p.offset, &textStyle{}))}
	}
	p.row = max(p.row, 0)
	return p
}

func (l layout) down(p rowPos, rows int) rowPos {
	p.row += rows
	for p.offset < l.log.size && l.log.err == nil {
		end := l.log.pieceEnd(p.offset)
		count := len(l.rows(p.offset, end, &textStyle{}))
		if p.row < count {
			break
		}
		if rows == 0 && count > 0 {
			// The pane has grown wider: stay within the same line.
			return rowPos{p.offset, count - 1}
		}
		p = rowPos{end, p.row - count}
	}
	return p
}

func (l layout) screenful(top rowPos, height int) []row {
	// A colour may have been set above the screen. Look back only one block, so that the cost is constant.
	var style textStyle
	decode(l.log.read(max(top.offset-blockSize, 0), top.offset), &style)
	var rows []row
	for at, skip := top.offset, top.row; at < l.log.size && len(rows) < height && l.log.err == nil; skip = 0 {
		end := l.log.pieceEnd(at)
		more := l.rows(at, end, &style)
		if last := len(more) - 1; last >= 0 {
			closing := cell{at: textPos{offset: at}}
			if n := len(more[last]); n > 0 {
				closing.at = more[last][n-1].end()
			}
			more[last] = append(more[last], closing)
		}
		rows, at = append(rows, more[min(skip, len(more)):]...), end
	}
	return rows[:min(len(rows), height)]
}
