package chart

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// Plot is a large chart that explains itself, fit to be saved and shown elsewhere.
type Plot struct {
	Title, Subtitle string
	X               Scale
	Y               Axis
	Traces          []Trace
	Legend          bool
	Table           [][]string // the same numbers as text, under a row of headings
}

// Scale is a horizontal axis whose ticks need not be numbers or evenly spaced.
type Scale struct {
	Name     string
	Min, Max float64
	Ticks    []Tick // from left to right
}

// Tick is a labelled place on a Scale.
type Tick struct {
	At           float64
	Label, Alarm string // Alarm is written above the axis, in red
}

// Trace is what is drawn in one colour. Any of its parts may be empty.
type Trace struct {
	Name         string
	Line, Marks  []Point
	Specks       []Point // faint dots
	Band         []Point // the outline of a shaded area
	LabelledMark bool    // write Name beside the first mark
}

// Colours is how many traces can be told apart.
const Colours = len(palette)

var palette = [...]string{"#4f46e5", "#d9480f", "#0b8a6f", "#c2258a", "#1479c9", "#8a6d00", "#7a3fb0", "#5d6072"}

// dashes tell the lines apart without colour.
var dashes = [Colours]string{"none", "8 5", "0.1 5", "10 5 0.1 5", "3 5", "16 5", "8 4 0.1 4 0.1 4", "0.1 4 0.1 10"}

// The sizes of a plot for a file or a laptop, and for a phone.
const (
	Wide   = 720
	Narrow = 340
)

const (
	letterWidth = 6.6 // a generous mean, as the font is not known
	lineHeight  = 18
)

// canvas is a plot being written, and its plot area.
type canvas struct {
	strings.Builder
	Plot
	left, top, right, bottom float64
}

// SVG returns a complete picture. Its colours are attributes, which a style sheet overrides by class.
func (p Plot) SVG(width int) string {
	c := &canvas{Plot: p, left: 54, top: 24, right: float64(width) - 14}
	c.text("plot-title", Point{12, c.top}, `font-size="15" font-weight="600" fill="#1b1c28"`, p.Title)
	for _, line := range wrap(p.Subtitle, int(c.right/letterWidth)) {
		c.top += lineHeight
		c.text("", Point{12, c.top}, "", line)
	}
	c.legend()
	c.top += 22
	c.bottom = c.top + 170 + float64(width)/9
	c.axes()
	fmt.Fprintf(c, `<svg x="%.0f" y="%.0f" width="%.0f" height="%.0f" viewBox="%.0[1]f %.0[2]f %.0[3]f %.0[4]f" fill="none" stroke-linecap="round" stroke-linejoin="round">`,
		c.left-6, c.top-6, c.right-c.left+12, c.bottom-c.top+12)
	for i, trace := range p.Traces {
		c.trace(i, trace)
	}
	c.WriteString(`</svg>`)
	c.markLabels()
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="chart plot" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f" role="img" aria-label="%s" font-family="sans-serif" font-size="12" fill="#5d6072">`+
		`<path class="paper" d="M0 0H%[1]dV%.0[2]fH0z" fill="#fff"/>%[4]s</svg>`, width, c.bottom+48, escape(p.Title+". "+p.Subtitle), c.String())
}

func (c *canvas) legend() {
	if !c.Legend {
		return
	}
	x := math.Inf(1)
	for i, trace := range c.Traces {
		name := shorten(trace.Name, int((c.right-62)/letterWidth))
		room := 50 + textWidth(name)
		if x+room > c.right {
			x, c.top = 12, c.top+lineHeight
		}
		fmt.Fprintf(c, `<path %s stroke-linecap="round" d="M%.0f %.0fh32"/>`, linePaint(i), x+2, c.top-4)
		c.text("", Point{x + 40, c.top}, "", name)
		x += room
	}
}

func (c *canvas) axes() {
	const middle = `text-anchor="middle"`
	for _, tick := range c.Y.ticks() {
		y := c.place(Point{Y: tick}).Y
		fmt.Fprintf(c, `<path class="grid" d="M%.0f %.1fH%.0f" stroke="#e3e2ea"/>`, c.left, y, c.right)
		c.text("", Point{c.left - 8, y + 4}, `text-anchor="end"`, c.Y.Text(tick))
	}
	letters := max(10, int((c.right-c.left)/float64(max(len(c.X.Ticks), 1))/letterWidth)-1)
	free, freeForAlarm := 0.0, 0.0
	for _, tick := range c.X.Ticks {
		x, label := c.place(Point{X: tick.At}).X, shorten(tick.Label, letters)
		if half := textWidth(label) / 2; x-half >= free {
			c.text("", Point{x, c.bottom + 20}, middle, label)
			free = x + half + 4
		}
		if tick.Alarm == "" {
			continue
		}
		c.text("alarm", Point{x, c.bottom - 4}, middle+` fill="#b3261e" font-size="16"`, "×")
		if half := textWidth(tick.Alarm) / 2; x-half >= freeForAlarm {
			c.text("alarm", Point{min(x, c.right+12-half), c.bottom - 20}, middle+` fill="#b3261e"`, tick.Alarm)
			freeForAlarm = x + half
		}
	}
	c.text("", Point{(c.left + c.right) / 2, c.bottom + 40}, middle, c.X.Name)
}

func (c *canvas) trace(i int, t Trace) {
	c.path(paint("fill", i)+` opacity="0.14"`, t.Band, "L")
	c.path(paint("stroke", i)+` stroke-width="5" opacity="0.4"`, t.Specks, "h0M")
	c.path(linePaint(i), t.Line, "L")
	c.path(paint("stroke", i)+` stroke-width="9"`, t.Marks, "h0M")
}

// markLabels writes names beside their marks, each moved down until it is clear of those before it.
func (c *canvas) markLabels() {
	var taken []Point
	for _, t := range c.Traces {
		if !t.LabelledMark || len(t.Marks) == 0 {
			continue
		}
		at := c.place(t.Marks[0])
		if at.X, at.Y = at.X+9, at.Y+4; at.X+textWidth(t.Name) > c.right {
			at.X -= 18 + textWidth(t.Name)
		}
		for slices.ContainsFunc(taken, func(p Point) bool { return math.Abs(p.X-at.X) < 52 && math.Abs(p.Y-at.Y) < 13 }) {
			at.Y += 2
		}
		taken = append(taken, at)
		c.text("plot-title", at, `fill="#1b1c28"`, t.Name)
	}
}

func (c *canvas) path(style string, points []Point, joint string) {
	if len(points) > 0 {
		c.WriteString(`<path ` + style + ` d="`)
		writePath(&c.Builder, points, joint, c.place)
		c.WriteString(`"/>`)
	}
}

func (c *canvas) text(class string, at Point, style, text string) {
	c.WriteString(`<text class="` + class + `" x="` + tenths(at.X) + `" y="` + tenths(at.Y) + `" ` + style + `>` + escape(text) + `</text>`)
}

func (c *canvas) place(p Point) Point {
	return Point{c.left + (p.X-c.X.Min)/(c.X.Max-c.X.Min)*(c.right-c.left), c.bottom - c.Y.fraction(p.Y)*(c.bottom-c.top)}
}

func paint(property string, trace int) string {
	return fmt.Sprintf(`class="%s-%d" %[1]s="%[3]s"`, property, trace%Colours, palette[trace%Colours])
}

func linePaint(trace int) string {
	return paint("stroke", trace) + ` stroke-width="2" stroke-dasharray="` + dashes[trace%Colours] + `"`
}

// escape also drops the characters that XML forbids.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xfffe || r == 0xffff {
			return -1
		}
		return r
	}, text))
}

func textWidth(text string) float64 { return letterWidth * float64(len([]rune(text))) }

func shorten(text string, letters int) string {
	if runes := []rune(text); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return text
}

func wrap(text string, letters int) (lines []string) {
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < letters {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, letters))
		}
	}
	return lines
}
