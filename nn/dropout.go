package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// addDropout puts dropout before a dense layer, if the network has any.
func (b *builder) addDropout() {
	if b.config.Dropout == 0 {
		return
	}
	in, out := b.last, newSignal(b.last.Shape)
	out.zeroIsFlat = in.zeroIsFlat
	b.add(&dropout{in: in, out: out, chance: b.config.Dropout, index: len(b.network.stages)}, out)
}

// dropout zeroes values at random during training, and scales up the rest to keep their mean.
type dropout struct {
	in, out *signal
	chance  float64
	index   int           // among the stages, to give each its own random numbers
	mask    kernel.Matrix // batch × size
}

func (d *dropout) allocate(r room) {
	d.out.allocate(r)
	if r.training {
		d.mask = kernel.NewSpreadMatrix(r.batch, d.in.size())
	}
}

func (d *dropout) forward(s span) {
	if s.lesson == nil {
		copy(s.of(d.out.values).Flat(), s.of(d.in.values).Flat())
		return
	}
	threshold, scale := uint64(d.chance*(1<<16)), [2]float32{float32(1 / (1 - d.chance)), 0}
	for i := s.from; i < s.to; i++ {
		random := s.lesson.stream(forDropout+purpose(d.index), i)
		for mask := d.mask.Row(i); len(mask) >= 4; mask = mask[4:] {
			bits := random.Uint64() // four 16-bit draws; below the threshold, the difference has its top bit set
			mask[0], mask[1] = scale[(bits&0xffff-threshold)>>63], scale[(bits>>16&0xffff-threshold)>>63]
			mask[2], mask[3] = scale[(bits>>32&0xffff-threshold)>>63], scale[(bits>>48-threshold)>>63]
		}
	}
	kernel.Product(s.of(d.out.values).Flat(), s.of(d.in.values).Flat(), s.of(d.mask).Flat())
}

func (d *dropout) backward(s span) {
	kernel.Product(s.of(d.in.errors).Flat(), s.of(d.out.errors).Flat(), s.of(d.mask).Flat())
}
