package main

import (
	"math"
	"math/rand/v2"

	"github.com/inkling/inkling/nn/ink"
)

type scribbleKind struct {
	name string
	draw func(*rand.Rand) ink.Drawing
}

// scribbles are kinds that nn/sketch does not draw, so that no model has trained on them.
var scribbles = []scribbleKind{
	{"random walks", walk}, {"stars", star}, {"flowers", flower}, {"Lissajous figures", lissajous},
	{"cross-hatching", hatching}, {"faces", face}, {"houses", house}, {"arrows", arrow}, {"suns", sun}, {"clouds", cloud},
}

// scribble draws one of the kind, stretched, turned and unsteady.
func (k scribbleKind) scribble(random *rand.Rand) ink.Drawing {
	stretch := between(random, 0.75, 1.3)
	sin, cos := math.Sincos(between(random, -0.5, 0.5))
	return k.draw(random).Moved(func(p ink.Point) ink.Point {
		x, y := p.X*stretch+0.015*random.NormFloat64(), p.Y+0.015*random.NormFloat64()
		return ink.Point{X: x*cos - y*sin, Y: x*sin + y*cos}
	})
}

func line(coordinates ...float64) (stroke ink.Stroke) {
	for i := 0; i < len(coordinates); i += 2 {
		stroke = append(stroke, ink.Point{X: coordinates[i], Y: coordinates[i+1]})
	}
	return stroke
}

// curve samples a path over one turn.
func curve(steps int, at func(angle float64) (x, y float64)) (stroke ink.Stroke) {
	for i := range steps + 1 {
		stroke = append(stroke, line(at(2*math.Pi*float64(i)/float64(steps)))...)
	}
	return stroke
}

func polar(radius, angle float64) (x, y float64) {
	return radius * math.Cos(angle), radius * math.Sin(angle)
}

func ring(radius float64) ink.Stroke {
	return curve(24, func(a float64) (x, y float64) { return polar(radius, a) })
}

func walk(random *rand.Rand) ink.Drawing {
	var x, y, heading float64
	return ink.Drawing{curve(60+random.IntN(140), func(float64) (_, _ float64) {
		heading += 0.8 * random.NormFloat64()
		dx, dy := polar(0.15, heading)
		x, y = 0.97*x+dx, 0.97*y+dy
		return x, y
	})}
}

func star(random *rand.Rand) ink.Drawing {
	skip := 2 + random.IntN(2)
	return ink.Drawing{curve(2*skip+1, func(a float64) (x, y float64) {
		return polar(between(random, 0.85, 1.15), a*float64(skip)-math.Pi/2)
	})}
}

func flower(random *rand.Rand) ink.Drawing {
	petals := float64(4 + random.IntN(4))
	return ink.Drawing{curve(120, func(a float64) (x, y float64) { return polar(math.Abs(math.Sin(petals*a/2)), a) })}
}

func lissajous(random *rand.Rand) ink.Drawing {
	across, down, phase := between(random, 2, 5), between(random, 2, 5), between(random, 0, math.Pi)
	return ink.Drawing{curve(120, func(a float64) (x, y float64) { return math.Sin(across*a + phase), math.Sin(down * a) })}
}

func hatching(random *rand.Rand) (d ink.Drawing) {
	count := 3 + random.IntN(3)
	for i := range count {
		at := 1.5*float64(i)/float64(count-1) - 0.75
		d = append(d, line(-1, at, 1, at), line(at, -1, at, 1))
	}
	return d
}

func face(random *rand.Rand) ink.Drawing {
	smile := between(random, 0.2, 0.7)
	return ink.Drawing{ring(1), line(-0.35, -0.5, -0.35, -0.15), line(0.35, -0.5, 0.35, -0.15), line(-0.5, 0.3, -0.2, smile, 0.2, smile, 0.5, 0.3)}
}

func house(random *rand.Rand) ink.Drawing {
	roof := between(random, -1.4, -0.9)
	return ink.Drawing{line(-0.8, -0.3, -0.8, 1, 0.8, 1, 0.8, -0.3), line(-1, -0.3, 0, roof, 1, -0.3, -1, -0.3), line(-0.2, 1, -0.2, 0.4, 0.2, 0.4, 0.2, 1)}
}

func arrow(random *rand.Rand) ink.Drawing {
	way, head := float64(2*random.IntN(2)-1), between(random, 0.35, 0.6)
	return ink.Drawing{line(-way, 0, way, 0), line(way*(1-head), -head, way, 0, way*(1-head), head)}
}

func sun(random *rand.Rand) ink.Drawing {
	d, rays := ink.Drawing{ring(0.45)}, 6+random.IntN(5)
	for i := range rays {
		x, y := polar(1, 2*math.Pi*float64(i)/float64(rays))
		d = append(d, line(0.55*x, 0.55*y, x, y))
	}
	return d
}

func cloud(random *rand.Rand) ink.Drawing {
	loops := float64(6 + random.IntN(6))
	return ink.Drawing{curve(160, func(a float64) (x, y float64) {
		return math.Cos(a) + 0.3*math.Cos(loops*a), 0.6*math.Sin(a) + 0.3*math.Sin(loops*a)
	})}
}
