package nn

import (
	"math"
	"math/rand/v2"
)

type pictures struct {
	pixels [][]byte
	labels []int
}

func (p pictures) Len() int                   { return len(p.labels) }
func (p pictures) Sample(i int) ([]byte, int) { return p.pixels[i], p.labels[i] }

// randomPictures have about the given share of ink, and more of it in a band that depends on the label.
func randomPictures(c Config, count int, ink float64, seed uint64) (p pictures) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		pixels, label := make([]byte, c.Height*c.Width), random.IntN(c.Classes)
		for i := range pixels {
			if random.Float64() < ink || i*c.Classes/len(pixels) == label && random.IntN(2) == 0 {
				pixels[i] = byte(1 + random.IntN(255))
			}
		}
		p.pixels, p.labels = append(p.pixels, pixels), append(p.labels, label)
	}
	return p
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func layers(text string) []Layer { return must(ParseLayers(text)) }

// distance is the length of got − want, as a share of the length of want − origin.
func distance(got, origin []float32, want []float64) float64 {
	var miss, length float64
	for i := range want {
		miss += math.Pow(float64(got[i])-want[i], 2)
		length += math.Pow(want[i]-float64(origin[i]), 2)
	}
	return math.Sqrt(miss / (length + 1e-6*float64(len(want))))
}

// matchTwin trains a network and its twin side by side, in file order.
func matchTwin(t failer, c Config, training Training, samples Samples, tolerance float64) {
	t.Helper()
	n := must(New(c))
	start, reference := n.Tensors(), newTwin(n)
	training.InOrder = true
	trainer := must(NewTrainer(n, samples, training))
	for !trainer.Done() {
		from, rate := trainer.Seen()%samples.Len(), trainer.Rate()
		score := must(trainer.Step())
		if score.Samples == 0 {
			continue
		}
		want := reference.step(samples, from, from+score.Samples, &trainer.training, rate)
		if math.Abs(score.Loss-want) > tolerance*(want+0.01) {
			t.Fatalf("step %d: loss %v, the twin has %v", trainer.steps, score.Loss, want)
		}
	}
	for i, got := range n.Tensors() {
		if d := distance(got.Values, start[i].Values, reference.tensors()[i].values); !(d <= tolerance) {
			t.Fatalf("%s is off the twin by %.2g of its change", got.Name, d)
		}
	}
}

func trainedFingerprint(c Config, training Training, samples Samples, threads int, between func(*Network)) string {
	n := must(New(c))
	n.SetThreads(threads)
	for trainer := must(NewTrainer(n, samples, training)); !trainer.Done(); between(n) {
		must(trainer.Step())
	}
	return Fingerprint(n.Tensors())
}
