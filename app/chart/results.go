package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// Sweep plots accuracy against the swept key: each run, their mean, and their range.
func Sweep(s sweep.Sweep, points []sweep.Point) Plot {
	plot := Plot{
		Title:    "Accuracy against " + s.Key,
		Subtitle: fmt.Sprintf("Recipe: %s. Scored on the %s set.", Describe(s.Base, s.Key), s.Set()),
		X:        valueScale(s.Key, s.Values),
		Table:    [][]string{{s.Key, "Mean", "Lowest", "Highest", "Runs"}},
	}
	if s.Repeats > 1 {
		plot.Subtitle += fmt.Sprintf(" Mean and range over %d seeds.", s.Repeats)
	}
	var trace Trace
	for i := range plot.X.Ticks {
		tick := &plot.X.Ticks[i]
		point := points[slices.Index(s.Values, tick.Label)]
		if point.Diverged > 0 {
			tick.Alarm = fmt.Sprint(point.Diverged, " diverged")
		} else if point.Failed > 0 {
			tick.Alarm = fmt.Sprint(point.Failed, " failed")
		}
		for _, accuracy := range point.Accuracies {
			trace.Specks = append(trace.Specks, Point{tick.At, accuracy})
		}
		row := []string{tick.Label, "–", "–", "–", strings.TrimSuffix(fmt.Sprint(len(point.Accuracies), ", ", tick.Alarm), ", ")}
		plot.Table = append(plot.Table, row)
		if len(point.Accuracies) > 0 {
			row[1], row[2], row[3] = percent(point.Mean), percent(point.Low), percent(point.High)
			trace.Marks = append(trace.Marks, Point{tick.At, point.Mean})
			trace.Band = slices.Concat([]Point{{tick.At, point.High}}, trace.Band, []Point{{tick.At, point.Low}})
		}
	}
	trace.Line = trace.Marks
	plot.Traces, plot.Y = []Trace{trace}, accuracyAxis(trace.Specks)
	return plot
}

// Describe names a recipe by its preset and its changes, apart from some keys.
func Describe(r recipe.Recipe, without ...string) string {
	words := []string{r.Preset}
	if slices.Contains(without, "preset") {
		words[0] = "each preset"
	}
	for _, pair := range strings.Split(r.Short(), "&")[1:] {
		if key, value, _ := strings.Cut(pair, "="); !slices.Contains(without, key) {
			words = append(words, key+" "+value)
		}
	}
	return strings.Join(words, ", ")
}

// valueScale places numbers by their size, by ratio if they lie far apart, and words evenly.
func valueScale(name string, values []string) Scale {
	const wideRatio = 30
	ticks, numeric := make([]Tick, len(values)), true
	for i, value := range values {
		at, err := strconv.ParseFloat(value, 64)
		ticks[i], numeric = Tick{At: at, Label: value}, numeric && err == nil
	}
	if numeric {
		slices.SortFunc(ticks, func(a, b Tick) int { return cmp.Compare(a.At, b.At) })
	}
	last := len(ticks) - 1
	byRatio := numeric && ticks[0].At > 0 && ticks[last].At >= wideRatio*ticks[0].At
	for i := range ticks {
		if !numeric {
			ticks[i].At = float64(i)
		} else if byRatio {
			ticks[i].At = math.Log10(ticks[i].At)
		}
	}
	if byRatio {
		name += " (logarithmic)"
	}
	margin := (ticks[last].At - ticks[0].At) / 20
	if !numeric || last == 0 {
		margin = 0.5
	}
	return Scale{Name: name, Min: ticks[0].At - margin, Max: ticks[last].At + margin, Ticks: ticks}
}

func accuracyAxis(points []Point) Axis {
	const margin = 0.001
	low, high := 1.0, 0.0
	for _, p := range points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	if len(points) == 0 {
		low, high = 0.8+margin, 1
	}
	axis := Span(max(0, low-margin), min(1, high+margin)).rounded()
	axis.Percent = true
	return axis
}

// Course is a named run's training curve.
type Course struct {
	Name   string
	Points []recipe.Point
}

// Overlay plots the training loss and accuracy of several runs together.
func Overlay(courses []Course) (loss, accuracy Plot) {
	loss = Plot{Title: "Training loss, smoothed", Legend: true}
	accuracy = Plot{Title: "Training accuracy, smoothed", Legend: true}
	var epochs, highestLoss float64
	var settled []Point
	var lossCurves, accuracyCurves []Series
	for _, course := range courses {
		losses, accuracies := Trace{Name: course.Name}, Trace{Name: course.Name}
		points := smooth(course.Points)
		for i, p := range points {
			losses.Line, accuracies.Line = append(losses.Line, Point{p.Epoch, p.Loss}), append(accuracies.Line, Point{p.Epoch, p.Accuracy})
			if i >= len(points)/16 { // the first steep drop would flatten all that follows
				epochs, highestLoss, settled = max(epochs, p.Epoch), max(highestLoss, p.Loss), append(settled, Point{Y: p.Accuracy})
			}
		}
		loss.Traces, accuracy.Traces = append(loss.Traces, losses), append(accuracy.Traces, accuracies)
		lossCurves = append(lossCurves, Series{Name: course.Name, Points: losses.Line})
		accuracyCurves = append(accuracyCurves, Series{Name: course.Name, Points: accuracies.Line})
	}
	axis := Span(0, epochs)
	x := Scale{Name: "epochs", Max: axis.Max}
	for _, tick := range axis.ticks() {
		x.Ticks = append(x.Ticks, Tick{At: tick, Label: axis.Text(tick)})
	}
	loss.X, loss.Y, accuracy.X, accuracy.Y = x, Span(0, highestLoss).rounded(), x, accuracyAxis(settled)
	loss.Table, accuracy.Table = curveTable("Run", "Loss", loss.Y, lossCurves), curveTable("Run", "Accuracy", accuracy.Y, accuracyCurves)
	return loss, accuracy
}

// smooth averages neighbouring points, as curves that jitter hide each other.
func smooth(points []recipe.Point) (smoothed []recipe.Point) {
	const wanted = 40
	for group := range slices.Chunk(points, max(1, len(points)/wanted)) {
		mean, count := recipe.Point{Epoch: group[len(group)-1].Epoch}, float64(len(group))
		for _, p := range group {
			mean.Loss, mean.Accuracy = mean.Loss+p.Loss/count, mean.Accuracy+p.Accuracy/count
		}
		smoothed = append(smoothed, mean)
	}
	return smoothed
}

// Tradeoff plots the test accuracy of runs against the time that they took.
func Tradeoff(outcomes []sweep.Outcome) Plot {
	plot := Plot{Title: "Accuracy against time", Subtitle: "Scored on the test set. Higher and further left is better."}
	plot.Table = [][]string{{"Run", "Seconds", "Accuracy"}}
	low, high := 0.0, 1.0
	var marks []Point
	for _, o := range outcomes {
		if o.Result != nil && o.Result.Test != nil {
			mark := Point{math.Log10(max(o.Result.Seconds, 0.01)), o.Result.Test.Accuracy()}
			low, high, marks = min(low, math.Floor(mark.X)), max(high, math.Ceil(mark.X)), append(marks, mark)
			plot.Traces = append(plot.Traces, Trace{Name: o.Name, Marks: []Point{mark}, LabelledMark: true})
			plot.Table = append(plot.Table, []string{o.Name, decimals(o.Result.Seconds, 2), percent(mark.Y)})
		}
	}
	plot.X, plot.Y = Scale{Name: "seconds to train and score (logarithmic)", Min: low - 0.05, Max: high + 0.05}, accuracyAxis(marks)
	for power := low; power <= high; power++ {
		for _, multiple := range []float64{1, 3} {
			if at := power + math.Log10(multiple); at <= high {
				plot.X.Ticks = append(plot.X.Ticks, Tick{At: at, Label: Axis{}.Text(multiple * math.Pow(10, power))})
			}
		}
	}
	return plot
}
