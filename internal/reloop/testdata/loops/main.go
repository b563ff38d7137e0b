// Command loops prints the results of leaf functions with every kind of jump.
package main

//go:noinline
func nested(n int) (sum int) {
outer:
	for i := range n {
		for j := n; j > 0; j-- {
			switch {
			case i*j == 77:
				continue outer
			case i+j == 3*n/2+9:
				break outer
			case j%3 == 0:
				sum += i
			default:
				sum ^= j
			}
		}
	}
	return sum
}

// tangled has a loop with two entrances, which must be left as it is.
//
//go:noinline
func tangled(n int) (steps int) {
	if n%2 == 0 {
		goto even
	}
odd:
	n, steps = n-3, steps+1
even:
	if n, steps = n-1, steps+2; n > 0 {
		goto odd
	}
	return steps
}

//go:noinline
func floats(values []float32, n int) (sum float32) {
	for i := range n {
		four := (*[4]float32)(values[i:])
		sum += four[0] - 2*four[3]
	}
	return sum
}

// roomy has a large frame, so calling it grows the stack and resumes it from its start.
//
//go:noinline
func roomy(n int) int {
	var table [9000]int
	for i := range table {
		table[i] = i ^ n
	}
	return table[n]*3 + table[n+1]
}

func main() {
	println(nested(0), nested(20), nested(40), tangled(10), tangled(11), roomy(5))
	values := []float32{1, 2, 4, 8, 16, 32, 64}
	println(int(floats(values, 4)))
	defer func() { println("recovered", recover() != nil) }()
	floats(values, 5)
}
