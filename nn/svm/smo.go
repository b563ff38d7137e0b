package svm

import (
	"cmp"
	"math"
	"slices"
)

// tolerance is how far from the optimum a machine may stop, as in scikit-learn.
const tolerance = 1e-3

const (
	workingSetSize = 384
	newcomers      = 128 // how many of them change in a round
)

// A multiplier is the state of one training picture in a two-class problem.
// With y = ±1 for its class, the machine answers Σ weight·K(picture, x) + bias.
type multiplier struct {
	weight    float64 // α·y
	low, high float64 // its bounds: 0 and C for the first class, −C and 0 for the second
	miss      float64 // the answer on this picture, without the bias, minus y
}

// Weight should move from pictures with a high miss to those with a low one,
// as far as the bounds allow. The machine is optimal when none can.
func (m *multiplier) canRise() bool { return m.weight < m.high }
func (m *multiplier) canFall() bool { return m.weight > m.low }

// extremes returns the picture with the lowest miss that can rise, that miss,
// and the highest miss that can fall.
func extremes(all []multiplier) (riser int, lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for i := range all {
		m := &all[i]
		if m.miss < lowest && m.canRise() {
			riser, lowest = i, m.miss
		}
		if m.miss > highest && m.canFall() {
			highest = m.miss
		}
	}
	return riser, lowest, highest
}

// A problem is one pair of classes being solved. Each round takes a working
// set of the worst pictures, solves that small problem, and tells the rest.
type problem struct {
	all     []multiplier
	cache   *rowCache
	working []int
	block   []float32 // working × working: their kernel
	rounds  int
}

// newProblem takes pictures of which so many, at the start, are of the first class.
func newProblem(cache *rowCache, pictures [][]byte, firsts int, c float64) *problem {
	cache.reset(pictures)
	p := &problem{all: make([]multiplier, len(pictures)), cache: cache, block: make([]float32, workingSetSize*workingSetSize)}
	for i := range p.all {
		p.all[i] = multiplier{low: -c, miss: 1}
		if i < firsts {
			p.all[i] = multiplier{high: c, miss: -1}
		}
	}
	return p
}

// round improves the machine, and reports whether it was optimal already.
func (p *problem) round() (solved bool) {
	_, lowest, highest := extremes(p.all)
	if highest-lowest < tolerance {
		return true
	}
	p.rounds++
	p.chooseWorkingSet(lowest, highest)
	p.cache.fetch(p.working)

	size := len(p.working)
	local := make([]multiplier, size)
	for k, i := range p.working {
		local[k] = p.all[i]
		from, to := p.cache.row(i), p.block[k*size:][:size]
		for l, j := range p.working {
			to[l] = from[j]
		}
	}
	optimise(local, p.block, max(tolerance/2, (highest-lowest)/10))

	var moved []int
	var changes []float32
	for k, i := range p.working {
		if change := local[k].weight - p.all[i].weight; change != 0 {
			moved, changes, p.all[i].weight = append(moved, i), append(changes, float32(change)), local[k].weight
		}
	}
	for i, change := range p.cache.combine(moved, changes) {
		p.all[i].miss += float64(change)
	}
	return false
}

// chooseWorkingSet takes the worst pictures on either side, and then the
// newest of the last set, as without those the rounds would undo each other.
func (p *problem) chooseWorkingSet(lowest, highest float64) {
	var risers, fallers []int
	middle := (lowest + highest) / 2
	for i := range p.all {
		if m := &p.all[i]; m.miss < middle && m.canRise() {
			risers = append(risers, i)
		} else if m.miss > middle && m.canFall() {
			fallers = append(fallers, i)
		}
	}
	slices.SortFunc(risers, func(i, j int) int { return cmp.Or(cmp.Compare(p.all[i].miss, p.all[j].miss), i-j) })
	slices.SortFunc(fallers, func(i, j int) int { return cmp.Or(cmp.Compare(p.all[j].miss, p.all[i].miss), i-j) })
	chosen := slices.Concat(risers[:min(len(risers), newcomers/2)], fallers[:min(len(fallers), newcomers/2)])
	fresh := len(chosen)
	for _, i := range p.working {
		if len(chosen) < workingSetSize && !slices.Contains(chosen[:fresh], i) {
			chosen = append(chosen, i)
		}
	}
	p.working = chosen
}

// optimise is sequential minimal optimisation: it moves weight between the two
// pictures that gain most from it, again and again. Kernel is len(all) squared.
func optimise(all []multiplier, kernel []float32, goal float64) {
	size := len(all)
	for range 4 * size { // the next round goes on, if this is not enough
		i, lowest, highest := extremes(all)
		if highest-lowest < goal {
			return
		}
		rowI := kernel[i*size:][:size]
		j, gap, curvature := 0, 0.0, 1.0
		for k := range all {
			// The gain is gap²/curvature, compared here without dividing.
			g, c := all[k].miss-lowest, 2-2*float64(rowI[k])+1e-5
			if g*math.Abs(g)*curvature > gap*gap*c && all[k].canFall() {
				j, gap, curvature = k, g, c
			}
		}
		riser, faller := &all[i], &all[j]
		step := min(gap/curvature, riser.high-riser.weight, faller.weight-faller.low)
		riser.weight, faller.weight = toward(riser.weight, riser.high, step), toward(faller.weight, faller.low, step)
		for k, kernelJ := range kernel[j*size:][:size] {
			all[k].miss += step * float64(rowI[k]-kernelJ)
		}
	}
}

// toward moves a weight by a step, and lands exactly on its bound if it gets there.
func toward(weight, bound, step float64) float64 {
	if step >= math.Abs(bound-weight) {
		return bound
	}
	return weight + math.Copysign(step, bound-weight)
}

// bias makes the answer ±1 on the pictures that lie on the margin.
func (p *problem) bias() float64 {
	var sum, count float64
	for i := range p.all {
		if m := &p.all[i]; m.canRise() && m.canFall() {
			sum, count = sum+m.miss, count+1
		}
	}
	if count > 0 {
		return -sum / count
	}
	_, lowest, highest := extremes(p.all)
	return -(lowest + highest) / 2
}
