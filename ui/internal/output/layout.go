package output

// layout moves through a log by rows of one width.
type layout struct {
	log   *log
	width int
}

func (l layout) rows(start, end int64, p *pen) []row {
	if l.log.redrawn(end) {
		return nil
	}
	return wrap(cells(decode(l.log.read(start, end), p), start), l.width)
}

func (l layout) up(p position, rows int) position {
	p.row -= max(rows, 0)
	for p.row < 0 && p.offset > 0 && l.log.err == nil {
		start := l.log.pieceStart(p.offset)
		p = position{start, p.row + len(l.rows(start, p.offset, &pen{}))}
	}
	p.row = max(p.row, 0)
	return p
}

func (l layout) down(p position, rows int) position {
	p.row += rows
	for p.offset < l.log.size && l.log.err == nil {
		end := l.log.pieceEnd(p.offset)
		count := len(l.rows(p.offset, end, &pen{}))
		if p.row < count {
			break
		}
		if rows == 0 && count > 0 {
			// The pane has grown wider: stay within the same line.
			return position{p.offset, count - 1}
		}
		p = position{end, p.row - count}
	}
	return p
}

func (l layout) screenful(top position, height int) []row {
	// A colour may have been set above the screen. Looking back one block keeps the cost flat.
	var p pen
	decode(l.log.read(max(top.offset-blockSize, 0), top.offset), &p)
	var rows []row
	for at, skip := top.offset, top.row; at < l.log.size && len(rows) < height && l.log.err == nil; skip = 0 {
		end := l.log.pieceEnd(at)
		more := l.rows(at, end, &p)
		if last := len(more) - 1; last >= 0 {
			closing := cell{at: spot{offset: at}}
			if n := len(more[last]); n > 0 {
				closing.at = more[last][n-1].end()
			}
			more[last] = append(more[last], closing)
		}
		rows, at = append(rows, more[min(skip, len(more)):]...), end
	}
	return rows[:min(len(rows), height)]
}
