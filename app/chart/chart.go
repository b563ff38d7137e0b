// Package chart draws line charts as SVG text, the same for the page and for a file.
// It has no DOM, and may import nn and its subpackages.
package chart

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// Point is a value to plot.
type Point struct{ X, Y float64 }

// Series is a line through points, or a dot on each. Points that are not finite are left out.
type Series struct {
	Name   string
	Points []Point
	Dots   bool
}

// Chart is a set of series over two axes. What lies outside the axes is cut off.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
}

// The picture's size and its plot area, in SVG units.
const (
	width, height         = 300, 176
	left, top             = 38, 8
	plotWidth, plotHeight = width - left - 10, height - top - 34
)

// SVG returns a complete picture. Its colours are attributes, which a style sheet overrides by class.
func (c Chart) SVG() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 %d %d" role="img" aria-label="%s" font-family="sans-serif" font-size="11">`,
		width, height, html.EscapeString(c.Title))
	label := func(x, y float64, anchor, text string) {
		fmt.Fprintf(&svg, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="#5d6072">%s</text>`, x, y, anchor, html.EscapeString(text))
	}
	for _, tick := range c.Y.ticks() {
		y := top + c.place(Point{Y: tick}).Y
		fmt.Fprintf(&svg, `<path class="grid" d="M%d %.1fh%d" stroke="#e3e2ea"/>`, left, y, plotWidth)
		label(left-6, y+4, "end", c.Y.Text(tick))
	}
	for _, tick := range c.X.ticks() {
		label(left+c.place(Point{X: tick}).X, top+plotHeight+16, "middle", c.X.Text(tick))
	}
	label(left+plotWidth/2, height-3, "middle", c.X.Name)

	// An inner svg element clips its content; the margin keeps dots on the edge whole.
	const margin = 4
	fmt.Fprintf(&svg, `<svg x="%d" y="%d" width="%d" height="%d" viewBox="%[5]d %[5]d %[3]d %[4]d" fill="none" stroke-linecap="round" stroke-linejoin="round">`,
		left-margin, top-margin, plotWidth+2*margin, plotHeight+2*margin, -margin)
	for _, series := range c.Series {
		c.writeSeries(&svg, series)
	}
	svg.WriteString(`</svg></svg>`)
	return svg.String()
}

func (c Chart) writeSeries(svg *strings.Builder, series Series) {
	style, joint := `class="line" stroke="#4f46e5" stroke-width="2"`, "L"
	if series.Dots { // a dot is a line of no length with round ends
		style, joint = `class="dots" stroke="#1b1c28" stroke-width="6"`, "h0M"
	}
	fmt.Fprintf(svg, `<path %s d="`, style)
	writePath(svg, series.Points, joint, c.place)
	fmt.Fprintf(svg, `"><title>%s</title></path>`, html.EscapeString(series.Name))
}

// writePath writes the d attribute of a path, leaving out points that are not finite.
func writePath(svg *strings.Builder, points []Point, joint string, place func(Point) Point) {
	drawn := 0
	for _, point := range points {
		at := place(point)
		if sum := at.X + at.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
			continue
		}
		if drawn++; drawn == 1 {
			svg.WriteString("M")
		} else {
			svg.WriteString(joint)
		}
		const far = 10 * height // browsers drop a path with huge coordinates
		svg.WriteString(tenths(at.X) + " " + tenths(max(-far, min(at.Y, far))))
	}
	if drawn > 0 {
		svg.WriteString("h0")
	}
}

// tenths writes one decimal. A live chart writes hundreds of these at each redraw, and fmt is slow in wasm.
func tenths(value float64) string {
	count := int(math.Abs(value)*10 + 0.5)
	text := strconv.Itoa(count/10) + "." + strconv.Itoa(count%10)
	if value < 0 {
		return "-" + text
	}
	return text
}

// place returns where a value falls, from the top left of the plot area.
func (c Chart) place(p Point) Point {
	return Point{X: c.X.fraction(p.X) * plotWidth, Y: (1 - c.Y.fraction(p.Y)) * plotHeight}
}
