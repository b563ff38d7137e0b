package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// Partner is a line to another trainer of the same network, samples and
// settings, that shares no memory with this one, as with two Web Workers.
type Partner interface {
	// Exchange sends the bytes of mine, and then waits to fill theirs with what
	// the partner sent. It keeps neither.
	Exchange(mine, theirs [][]byte) error
}

// Partners divide a step as threads do, and pass each other the pieces of
// memory that threads would simply read. Nothing is summed in another order, so
// the weights are those of one trainer alone.
type partnership struct {
	Partner
	me, other    part
	wishes       [2]wish // for each of the two; the first one's counts
	mine, theirs [][]byte

	divided   bool // the partner has running means that this one lacks
	gathering bool
}

// A wish is how a partner wants the step to be taken.
type wish struct {
	rate   float64
	gather bool // exchange the optimizer's running means too
}

const (
	// An exchange costs a browser about 0.2 ms, which a step of fewer multiplies does not win back.
	leastPartnerMultiplies = 1 << 24
	// A layer with fewer weights is quicker to move twice than to move by halves and exchange.
	leastSplitWeights = 200_000
)

// GainsFromPartner reports whether steps are long enough for [Trainer.SetPartner] to pay.
func (t *Trainer) GainsFromPartner() bool {
	batch := t.training.Batch
	return batch >= 2*groupSize && batch*t.network.plan.effort() >= leastPartnerMultiplies &&
		(batch > smallBatch || !isPlain(t.training.Optimizer, t.training.WeightDecay))
}

// SetPartner shares every step with a partner, in place of threads. Call it on
// both trainers before their first step, and then step them together. One of
// them leads, and its rate is the one that both use.
func (t *Trainer) SetPartner(partner Partner, leads bool) {
	t.partner = &partnership{Partner: partner, me: part{0, 2}, other: part{1, 2}}
	if !leads {
		t.partner.me, t.partner.other = t.partner.other, t.partner.me
	}
	t.slice, t.threads = t.slice/t.threads, 1
	t.network.reserve(room{threads: 2})
}

// Gather reports whether the trainer holds all of its [Trainer.State]. Partners each keep half of the
// running means of a large layer. If this one lacks any, and leads, its next step brings them in.
func (t *Trainer) Gather() (whole bool) {
	if t.partner == nil || !t.partner.divided {
		return true
	}
	t.partner.gathering = true
	return false
}

// share is the samples of a batch that one of the partners takes.
func (t *Trainer) share(p part, count int) (from, to int) {
	if count <= smallBatch && isPlain(t.training.Optimizer, t.training.WeightDecay) {
		return 0, count // learning in place needs more than is exchanged
	}
	return p.share(count, groupSize)
}

// exchange swaps the pieces of memory that list gives for each partner.
func (p *partnership) exchange(list func(pieces [][]byte, of part) [][]byte) error {
	p.mine, p.theirs = list(p.mine[:0], p.me), list(p.theirs[:0], p.other)
	if len(p.mine) == 0 {
		return nil
	}
	return p.Exchange(p.mine, p.theirs)
}

// exchangeStudy gives both partners all that the batch has shown.
func (t *Trainer) exchangeStudy(count int) error {
	n, p := t.network, t.partner
	endsEpoch := (t.lesson.first+count)%len(t.order) == 0 // no step may follow to gather in
	p.wishes[p.me.index] = wish{t.training.Rate, p.gathering || endsEpoch}
	err := p.exchange(func(pieces [][]byte, of part) [][]byte {
		var s span
		s.from, s.to = t.share(of, count)
		pieces = append(pieces, kernel.Bytes(p.wishes[of.index:of.index+1]), kernel.Bytes(n.verdicts[s.from:s.to]))
		for _, layer := range n.learners {
			pieces = layer.findings(pieces, s)
		}
		return pieces
	})
	t.training.Rate = p.wishes[0].rate
	return err
}

// learnWithPartner moves half of each large layer, and takes the other half from the partner.
func (t *Trainer) learnWithPartner() error {
	n, u := t.network, &t.update
	halved := func(l learner) bool {
		d, ok := l.(*dense)
		return ok && !d.learnsInPlace(u) && len(d.params.weights.Flat()) >= leastSplitWeights
	}
	gather := t.partner.wishes[0].gather
	for _, layer := range n.learners {
		if halved(layer) {
			t.partner.divided = !gather && u.optimizer.means() > 0
			layer.learn(u, t.partner.me)
		} else {
			layer.learn(u, part{0, 1})
		}
	}
	return t.partner.exchange(func(pieces [][]byte, of part) [][]byte {
		for _, layer := range n.learners {
			if p := layer.parameters(); halved(layer) {
				from, to := of.share(p.weights.Rows(), gradientRows)
				pieces = append(pieces, kernel.Bytes(p.weights.Slice(from, to).Flat()))
				for i := 0; gather && i < len(p.weightState); i++ {
					pieces = append(pieces, kernel.Bytes(p.weightState[i][from*p.weights.Stride():to*p.weights.Stride()]))
				}
				if of.index == 0 {
					pieces = append(pieces, kernel.Bytes(p.biases))
				}
			}
		}
		return pieces
	})
}
