package kernel

// A running mean whose gradient stays zero would decay into denormals, which
// are very slow. Adding and taking away a tiny number rounds those to zero.
func flush(v, tiny vec) vec { return v.Add(tiny).Sub(tiny) }

func sgd(weights, gradient []float32, s *Step) {
	keep, rate := splat(s.Keep), splat(s.Rate).Mul(splat(s.Scale))
	w, g := first(weights), first(gradient)
	for i := range len(weights) / lanes {
		store(w, i, load(w, i).Mul(keep).Sub(load(g, i).Mul(rate)))
	}
	leave()
}

func momentum(weights, gradient, velocity []float32, s *Step) {
	scale, decay, beta, tiny := splat(s.Scale), splat(s.Decay), splat(s.Beta1), splat(1e-20)
	rate, lookahead := splat(s.Rate), splat(s.Lookahead)
	for i := range len(weights) / lanes {
		w := load(first(weights), i)
		g := load(first(gradient), i).MulAdd(scale, w.Mul(decay))
		v := flush(load(first(velocity), i).MulAdd(beta, g), tiny)
		store(first(weights), i, w.Sub(v.MulAdd(rate, g.Mul(lookahead))))
		store(first(velocity), i, v)
	}
	leave()
}

func adam(weights, gradient, mean, square []float32, s *Step) {
	scale, keep, rate, epsilon := splat(s.Scale), splat(s.Keep), splat(s.Rate), splat(s.Epsilon)
	beta1, beta2, tiny, floor := splat(s.Beta1), splat(s.Beta2), splat(1e-20), splat(1e-30)
	for i := range len(weights) / lanes {
		g := load(first(gradient), i).Mul(scale)
		m := flush(load(first(mean), i).MulAdd(beta1, g), tiny)
		v := load(first(square), i).MulAdd(beta2, g.MulAdd(g, floor))
		store(first(weights), i, load(first(weights), i).Mul(keep).Sub(m.Mul(rate).Div(v.Sqrt().Add(epsilon))))
		store(first(mean), i, m)
		store(first(square), i, v)
	}
	leave()
}
