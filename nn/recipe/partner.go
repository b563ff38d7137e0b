package recipe

import (
	"encoding/binary"
	"math"

	"github.com/inkling/inkling/nn"
)

// GainsFromPartner reports whether a second process would make the run faster.
func (r *Run) GainsFromPartner() bool {
	return r.teacher != nil && r.teacher.trainer.GainsFromPartner()
}

// SetPartner shares the work with another run of the same recipe and data, that
// shares no memory with this one. Call it on both before they advance. The one
// that leads decides the pace and the rate, and the other waits for it inside
// [Run.Advance]. The result is the same as without a partner.
func (r *Run) SetPartner(partner nn.Partner, leads bool) {
	r.partner, r.leads = partner, leads
	if r.teacher != nil {
		r.teacher.trainer.SetPartner(partner, leads)
	}
}

// scoreMore adds the next piece of the samples to a score; with a partner, the next two.
func (r *Run) scoreMore(total nn.Score, samples nn.Samples, piece int) (nn.Score, error) {
	scorePiece := func(i int) nn.Score {
		from := min(total.Samples+i*piece, samples.Len())
		return r.model.evaluateRange(samples, from, min(from+piece, samples.Len()))
	}
	if r.partner == nil {
		return total.Add(scorePiece(0)), nil
	}
	var pieces [2]nn.Score
	mine := 1
	if r.leads {
		mine = 0
	}
	pieces[mine] = scorePiece(mine)
	sent, received := encodeScore(pieces[mine]), encodeScore(nn.Score{})
	if err := r.partner.Exchange([][]byte{sent}, [][]byte{received}); err != nil {
		return total, err
	}
	pieces[1-mine] = decodeScore(received)
	return total.Add(pieces[0]).Add(pieces[1]), nil
}

var wire = binary.LittleEndian

func encodeScore(s nn.Score) []byte {
	return wire.AppendUint64(wire.AppendUint32(wire.AppendUint32(nil, uint32(s.Samples)), uint32(s.Correct)), math.Float64bits(s.Loss))
}

func decodeScore(b []byte) nn.Score {
	return nn.Score{Samples: int(wire.Uint32(b)), Correct: int(wire.Uint32(b[4:])), Loss: math.Float64frombits(wire.Uint64(b[8:]))}
}
