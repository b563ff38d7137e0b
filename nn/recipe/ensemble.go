package recipe

import (
	"fmt"
	"slices"

	"github.com/inkling/inkling/nn"
)

// An ensemble is several networks of one recipe, each with its own seed. It
// answers with the mean of their probabilities, as they seldom make the same mistake.
type ensemble struct {
	members []*nn.Network
	one     []float32 // a member's probabilities
}

// member is the recipe of the i-th network. The first keeps the seed, and the
// others are far from any seed that a person would choose.
func (r Recipe) member(i int) Recipe {
	r.Seed += uint64(i) << 56
	return r
}

// TotalEpochs counts the epochs of all the members.
func (r Recipe) TotalEpochs() int { return r.Members * r.Epochs }

// MemberPrefix begins the names of the tensors of an ensemble's i-th network, counted from 0.
func MemberPrefix(i int) string { return fmt.Sprintf("member%d.", i+1) }

func restoreEnsemble(d *Description, tensors []nn.Tensor) (*ensemble, error) {
	e, used := &ensemble{one: make([]float32, len(d.Classes))}, 0
	// A run that was stopped has fewer members than its recipe.
	for i := 0; i == 0 || i < d.Recipe.Members && used < len(tensors); i++ {
		own := withoutPrefix(MemberPrefix(i), tensors)
		network, err := nn.Restore(d.Recipe.config(d.Height, d.Width, len(d.Classes)), own)
		if err != nil {
			return nil, fmt.Errorf("member %d: %w", i+1, err)
		}
		e.members, used = append(e.members, network), used+len(own)
	}
	if used != len(tensors) {
		return nil, fmt.Errorf("there are %d tensors, but the ensemble has %d", len(tensors), used)
	}
	return e, nil
}

// add takes in a network that is about to be trained. The one before it is
// finished, and gives way to a copy without the buffers that training needed.
func (e *ensemble) add(network *nn.Network, d *Description) {
	if last := len(e.members) - 1; last >= 0 {
		if lean, err := nn.Restore(d.Recipe.config(d.Height, d.Width, len(d.Classes)), e.members[last].Tensors()); err == nil {
			e.members[last] = lean
		}
	}
	e.members = append(e.members, network)
}

func (e *ensemble) Tensors() (all []nn.Tensor) {
	for i, member := range e.members {
		all = append(all, withPrefix(MemberPrefix(i), member.Tensors())...)
	}
	return all
}

func (e *ensemble) addShare(mean, probabilities []float32) {
	for c, p := range probabilities {
		mean[c] += p / float32(len(e.members))
	}
}

func (e *ensemble) Predict(pixels []byte, probabilities []float32) {
	clear(probabilities[:len(e.one)])
	for _, member := range e.members {
		member.Predict(pixels, e.one)
		e.addShare(probabilities, e.one)
	}
}

func (e *ensemble) PredictRange(samples nn.Samples, from, to int, visit func(i int, probabilities []float32)) {
	const piece = 1024
	for classes := len(e.one); from < to; from += piece {
		end := min(from+piece, to)
		means := slices.Collect(slices.Chunk(make([]float32, (end-from)*classes), classes))
		for _, member := range e.members {
			member.PredictRange(samples, from, end, func(i int, probabilities []float32) { e.addShare(means[i-from], probabilities) })
		}
		for i, mean := range means {
			visit(from+i, mean)
		}
	}
}
