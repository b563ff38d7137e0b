package state

import (
	"cmp"
	"math"
	"slices"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// Comparison is the Compare view: every preset, as it is, trained on this machine.
type Comparison struct {
	Batch      *Batch // nil before the first comparison
	contenders []*Contender
	shape      recipe.Shape // of the data that they were made for
}

// Contender is one preset in the comparison.
type Contender struct {
	recipe.Preset
	Picked  bool
	Warning string  // if it takes long
	Record  *Record // its latest fair run, or the one to come; nil if there is none

	recipe recipe.Recipe
	cost   float64
}

// Contenders lists the presets. At first, those that take seconds are picked.
func (p *Page) Contenders() []*Contender {
	const minutes, hours = 1e7, 4e8 // as costs
	c := &p.Comparison
	if c.shape != p.shape() {
		c.shape, c.contenders = p.shape(), nil
		for _, preset := range recipe.Presets() {
			r, _ := recipe.Parse("preset=" + preset.Name)
			r = r.For(c.shape)
			contender := &Contender{Preset: preset, recipe: r, cost: runCost(r, c.shape)}
			switch {
			case contender.cost > hours:
				contender.Warning = "may be too heavy for a tab"
			case contender.cost > minutes:
				contender.Warning = "takes minutes"
			default:
				contender.Picked = true
			}
			c.contenders = append(c.contenders, contender)
		}
	}
	records := p.History.records
	if c.Batch.Active() {
		records = slices.Concat(records, c.Batch.Records)
	}
	for _, contender := range c.contenders {
		contender.Record = nil
		for _, record := range records {
			if !record.sharedMachine && record.Recipe == contender.recipe && p.OnThisData(record.Run) {
				contender.Record = record
			}
		}
	}
	return c.contenders
}

// CanCompare reports whether Compare would do anything.
func (p *Page) CanCompare() bool {
	return !p.Busy() && slices.ContainsFunc(p.Contenders(), func(c *Contender) bool { return c.Picked })
}

// Compare trains the picked presets, shortest first. Each has the machine to itself, so that their times are fair.
func (p *Page) Compare() {
	if !p.CanCompare() {
		return
	}
	picked := slices.DeleteFunc(slices.Clone(p.Contenders()), func(c *Contender) bool { return !c.Picked })
	slices.SortFunc(picked, func(a, b *Contender) int { return cmp.Compare(a.cost, b.cost) })
	recipes := make([]recipe.Recipe, len(picked))
	for i, contender := range picked {
		recipes[i] = contender.recipe
	}
	p.Comparison.Batch = p.startBatch(CompareView, recipes, false, func(r recipe.Recipe) string { return r.Preset })
}

// Compared lists the presets' results, each under its preset's name.
func (p *Page) Compared() (results []sweep.Outcome) {
	for _, contender := range p.Contenders() {
		if record := contender.Record; record != nil && !record.pending() {
			outcome := record.Outcome()
			outcome.Name = contender.Name
			results = append(results, outcome)
		}
	}
	return results
}

// Floor is where the accuracy bars start: at 90%, or at the tenth below the worst result.
func (c *Comparison) Floor() float64 {
	floor := 0.9
	for _, contender := range c.contenders {
		if contender.Record != nil {
			if accuracy, ok := contender.Record.measure(ByTest); ok {
				floor = min(floor, math.Floor(accuracy*10)/10)
			}
		}
	}
	return floor
}

// Share is the length of a contender's bar in a column, from 0 to 1: its measure over the largest.
// For accuracy the bar runs from the Floor to 100%, where the presets differ.
func (c *Comparison) Share(record *Record, column Column) float64 {
	value, _ := record.measure(column)
	if column == ByTest {
		return max(0, (value-c.Floor())/(1-c.Floor()))
	}
	largest := 1e-9
	for _, other := range c.contenders {
		if other.Record != nil {
			theirs, _ := other.Record.measure(column)
			largest = max(largest, theirs)
		}
	}
	return value / largest
}
