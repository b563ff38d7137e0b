package inspect

import (
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn"
)

// formulas writes an activation and its slope, in terms of the z and a given.
func formulas(f *nn.Activation, z, a string) (function, slope string) {
	switch f {
	case nn.Sigmoid:
		return "1 / (1 + exp(−" + z + "))", a + " × (1 − " + a + ")"
	case nn.Tanh:
		return "tanh(" + z + ")", "(1 − " + a + "²)"
	case nn.ReLU:
		return "max(0, " + z + ")", "(1 if " + z + " > 0, else 0)"
	default:
		return f.Name + "(" + z + ")", f.Name + "′(" + z + ")"
	}
}

func isPool(layer nn.LayerTrace) bool { return layer.Layer == nn.Pool{} }

func (l *Lesson) forward(layer int) Stage {
	t, inputs := l.trace.Layers[layer], l.inputs(layer)
	s := l.begin(layer, "Outputs a", t.Outputs, column{"Sum z", t.Sums}, column{"Output a", t.Outputs})
	unit := Ranked(t.Outputs, 1)[0]
	if layer == l.last() {
		unit = l.label
	}
	s.Example = l.unitName(layer, unit)
	if !isKnown(t.Layer) {
		s.say("a = "+t.Layer.String()+"(x)", "", t.Outputs[unit])
		return s
	}
	if isPool(t) {
		s.About = "Pooling keeps the largest input x of each 2×2 block. It has no weights."
		y, x, c := locate(t.Out, unit)
		var block []string
		for i := range 4 {
			block = append(block, number(inputs[((2*y+i/2)*t.In.Width+2*x+i%2)*t.In.Channels+c]))
		}
		s.say("a = max(x₁, x₂, x₃, x₄)", "max("+strings.Join(block, ", ")+")", t.Outputs[unit])
		return s
	}

	s.About = "Each unit multiplies every input x by a weight w, and adds them up."
	if _, ok := t.Layer.(nn.Conv); ok {
		s.About = "At each position, a filter multiplies the inputs x under it by its weights w, and adds them up."
	}
	if layer == 0 {
		s.About += " The inputs are the pixels, scaled to lie between 0 and 1."
	}
	formula, working := "z = Σ w × x", wiringOf(t.LayerPlan).sum(t.Weights.Before, inputs, unit).String()
	if biases := t.Biases.Before; len(biases) > 0 {
		formula, working = formula+" + b", working+" + "+factor(biases[unit%len(biases)])
		s.About += " The bias b shifts the sum."
	}
	s.say(formula, working, t.Sums[unit])
	if t.Activation == nil {
		s.say("a = z", "", t.Outputs[unit])
		return s
	}
	formula, _ = formulas(t.Activation, "z", "a")
	working, _ = formulas(t.Activation, factor(t.Sums[unit]), "")
	s.say("a = "+formula, working, t.Outputs[unit])
	return s
}

func (l *Lesson) loss() Stage {
	t, targets, unit := l.trace.Layers[l.last()], l.trace.Targets, l.label
	answers := column{"Output a", t.Outputs}
	if l.model.Recipe.Loss == nn.CrossEntropy.Name {
		answers = column{"Chance p", l.trace.Probabilities}
	}
	s := l.begin(l.last(), "Errors e", t.Errors, answers, column{"Target t", targets}, column{"Error e", t.Errors})
	s.Title, s.Example = "How wrong was it?", l.unitName(l.last(), unit)
	s.About = "The loss L is one number for how far the answer is from the targets t. The error e is how fast L grows with each output."
	answer, terms := answers.values[unit], &products{}
	switch l.model.Recipe.Loss {
	case nn.CrossEntropy.Name:
		logTotal, weight := logSumExp(t.Outputs), float32(0)
		for i, target := range targets {
			terms.add(target, logTotal-t.Outputs[i])
			weight += target
		}
		s.say("p = exp(a) / Σ exp(a)", "exp("+number(t.Outputs[unit])+") / exp("+number(logTotal)+")", answer)
		s.say("L = Σ t × (−ln p)", terms.String(), float32(l.trace.Loss))
		if abs(weight-1) < 1e-5 {
			s.say("e = p − t", number(answer)+" − "+factor(targets[unit]), t.Errors[unit])
		} else {
			s.say("e = p × Σt − t", number(answer)+" × "+number(weight)+" − "+factor(targets[unit]), t.Errors[unit])
		}
	case nn.Squared.Name:
		for i, target := range targets {
			terms.add(t.Outputs[i]-target, t.Outputs[i]-target)
		}
		s.say("L = ½ × Σ (a − t)²", "½ × ("+terms.String()+")", float32(l.trace.Loss))
		s.say("e = a − t", number(answer)+" − "+factor(targets[unit]), t.Errors[unit])
	default:
		s.say("L = "+l.model.Recipe.Loss+"(a, t)", "", float32(l.trace.Loss))
		s.say("e = ∂L/∂a", "", t.Errors[unit])
	}
	return s
}

func (l *Lesson) backward(layer int) Stage {
	t := l.trace.Layers[layer]
	drawn, shown, deltas := "Deltas δ", t.Deltas, t.Deltas
	if t.Parameters == 0 {
		drawn, shown, deltas = "Errors e", t.Errors, nil
	}
	s := l.begin(layer, drawn, shown, column{"Output a", t.Outputs}, column{"Error e", t.Errors}, column{"Delta δ", deltas})
	unit := Ranked(shown, 1)[0]
	s.Example = l.unitName(layer, unit)
	if layer < l.last() {
		l.passBack(&s, layer, unit)
	}
	switch {
	case t.Parameters == 0:
	case t.Activation == nil:
		s.About += " This layer has no activation, so its delta δ is its error."
		s.say("δ = e", "", t.Deltas[unit])
	default:
		s.About += " The delta δ is the error times the activation’s slope: where the curve is flat, little is learnt."
		_, formula := formulas(t.Activation, "z", "a")
		_, working := formulas(t.Activation, factor(t.Sums[unit]), factor(t.Outputs[unit]))
		s.say("δ = e × "+formula, number(t.Errors[unit])+" × "+working, t.Deltas[unit])
	}
	return s
}

// passBack explains where a hidden unit's error comes from.
func (l *Lesson) passBack(s *Stage, layer, unit int) {
	next, result := l.trace.Layers[layer+1], l.trace.Layers[layer].Errors[unit]
	switch {
	case !isKnown(next.Layer):
		s.say("e = ∂L/∂a", "", result)
	case isPool(next):
		s.About = "The pool that follows hands its error e′ to the largest unit of each block. The others did not count, and get none."
		s.say("e = e′ if a was its block’s largest, else 0", "", result)
	case l.rashid:
		s.About = "Rashid’s rule shares out the next layer’s errors e′ by the weights w alone. True backpropagation would use its deltas."
		s.say("e = Σ w × e′", wiringOf(next.LayerPlan).blame(next.Weights.Before, next.Errors, unit).String(), result)
	default:
		s.About = "Each unit takes a share of the next layer’s deltas δ′, by the weights w through which it fed them."
		s.say("e = Σ w × δ′", wiringOf(next.LayerPlan).blame(next.Weights.Before, next.Deltas, unit).String(), result)
	}
}

func (l *Lesson) update(layer int) Stage {
	const pictured = 16
	t := l.trace.Layers[layer]
	w, wires, units := t.Weights, wiringOf(t.LayerPlan), t.Out.Channels
	owner, formula := "unit", "g = x × δ"
	s := Stage{
		Title: layerName(layer, l.last()+1, t.Layer),
		About: "A weight’s gradient g is its input times its unit’s delta. It moves the other way, by the rate η.",
	}
	width := t.In.Width * t.In.Channels
	if _, ok := t.Layer.(nn.Conv); ok {
		owner, formula, width = "filter", "g = Σ x × δ", wires.span
		s.About = "A filter’s weight is used at every position, so its gradient g sums input times delta over them all. It moves the other way, by the rate η."
	}
	ownerName := func(unit int) string {
		if layer == l.last() {
			return l.unitName(layer, unit)
		}
		return fmt.Sprintf("%s %d", owner, unit+1)
	}
	name := func(i int) string { return fmt.Sprintf("%d of %s", i/units+1, ownerName(i%units)) }
	places := Ranked(w.Gradient, tableRows)
	s.Table = tabulate("Weight", places, name, 5, column{"Before", w.Before}, column{"Gradient g", w.Gradient}, column{"After", w.After})

	top := places[0]
	s.Example = "weight " + name(top)
	descend := func(formula string, p nn.ParameterStep, i int) {
		s.say(formula, number(p.Before[i])+" − "+number(l.rate)+" × "+factor(p.Gradient[i]), p.After[i])
	}
	s.say(formula, wires.gradient(l.inputs(layer), t.Deltas, top).String(), w.Gradient[top])
	descend("new w = w − η × g", w, top)
	if len(t.Biases.Before) > 0 {
		descend("new b = b − η × "+strings.Replace(formula[len("g = "):], "x × ", "", 1), t.Biases, top%units)
	}

	s.Gallery.Note = fmt.Sprintf("The table has the %d steepest of %d weights.", len(places), len(w.Gradient))
	if t.In.Channels == 1 && !isFlat(t.In) { // only then do a unit's weights form a picture
		s.Gallery.Title = "Change in the weights"
		s.Gallery.Note += capped(units, pictured, owner+"s")
		for unit := range min(units, pictured) {
			change := channel(w.Gradient, unit, units)
			for i := range change {
				change[i] *= -1
			}
			s.Gallery.Pictures = append(s.Gallery.Pictures, signed(change, width, abs(w.Gradient[top])))
		}
	}
	return s
}

func (l *Lesson) outcome() Stage {
	before, after := float32(l.trace.Loss), float32(l.trace.LossAfter)
	s := Stage{Title: "The loss fell", Example: "this sample", About: "Training is this step, over and over."}
	switch {
	case after == before:
		s.Title, s.About = "The loss stayed the same", "The gradients were too small to make a difference."
	case after > before:
		s.Title, s.About = "The loss rose", "A step can overshoot: a rate that suits a whole batch may be too large for one sample."
	}
	s.About += " This was a rehearsal, and the model keeps its weights. It used plain gradient descent on one sample," +
		" where a real run also has its recipe’s batches, optimizer, schedule, dropout and weight decay."
	s.say("change = new L − L", number(after)+" − "+factor(before), after-before)
	s.Table = [][]string{{"Loss L", "Before", "After"}, {"this sample", digits(before, 6), digits(after, 6)}}
	return s
}
