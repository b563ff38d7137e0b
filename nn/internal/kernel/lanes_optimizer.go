package kernel

// A running mean whose gradient stays zero would decay into denormals, which
// are very slow. Adding and taking away a tiny number rounds those to zero.
func flush(v, tiny vec) vec { return v.Add(tiny).Sub(tiny) }

func sgd(weights, gradient []float32, s *Step) {
	keep, rate := splat(1-s.Rate*s.Decay), splat(-s.Rate*s.Scale)
	for i := 0; i < len(weights); i += blockVectors * lanes {
		w, g := at(first(weights), i), at(first(gradient), i)
		move := func(j int) { store(w, j, load(g, j).MulAdd(rate, load(w, j).Mul(keep))) }
		move(0)
		move(1)
		move(2)
		move(3)
	}
	leave()
}

func momentum(weights, gradient, velocity []float32, s *Step) {
	scale, decay, beta, tiny := splat(s.Scale), splat(s.Decay), splat(s.Beta1), splat(1e-20)
	rate, lookahead := splat(-s.Rate), splat(-s.Lookahead)
	for i := 0; i < len(weights); i += blockVectors * lanes {
		w, gs, vs := at(first(weights), i), at(first(gradient), i), at(first(velocity), i)
		move := func(j int) {
			g := load(gs, j).MulAdd(scale, load(w, j).Mul(decay))
			v := flush(load(vs, j).MulAdd(beta, g), tiny)
			store(w, j, v.MulAdd(rate, g.MulAdd(lookahead, load(w, j))))
			store(vs, j, v)
		}
		move(0)
		move(1)
		move(2)
		move(3)
	}
	leave()
}

func adam(weights, gradient, mean, square []float32, s *Step) {
	scale, keep, rate, epsilon := splat(s.Scale), splat(s.Keep), splat(-s.Rate), splat(s.Epsilon)
	beta1, beta2, tiny, floor := splat(s.Beta1), splat(s.Beta2), splat(1e-20), splat(1e-30)
	for i := 0; i < len(weights); i += blockVectors * lanes {
		w, gs, ms, vs := at(first(weights), i), at(first(gradient), i), at(first(mean), i), at(first(square), i)
		move := func(j int) {
			g := load(gs, j).Mul(scale)
			m := flush(load(ms, j).MulAdd(beta1, g), tiny)
			v := load(vs, j).MulAdd(beta2, g.MulAdd(g, floor))
			store(w, j, m.Div(v.Sqrt().Add(epsilon)).MulAdd(rate, load(w, j).Mul(keep)))
			store(ms, j, m)
			store(vs, j, v)
		}
		move(0)
		move(1)
		move(2)
		move(3)
	}
	leave()
}
