package editor

// compareBlock is the number of bytes that are compared at once, which is much faster than one at a time.
const compareBlock = 512

// commonPrefix returns the number of bytes that a and b share at their start.
func commonPrefix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for n+compareBlock <= limit && a[n:n+compareBlock] == b[n:n+compareBlock] {
		n += compareBlock
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

// commonSuffix returns the number of bytes that a and b share at their end.
func commonSuffix(a, b string) int {
	i, j := len(a), len(b)
	for min(i, j) >= compareBlock && a[i-compareBlock:i] == b[j-compareBlock:j] {
		i, j = i-compareBlock, j-compareBlock
	}
	for min(i, j) > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return len(a) - i
}
