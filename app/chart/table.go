package chart

import "strconv"

// Table gives the chart's numbers as text, under a row of headings.
func (c Chart) Table() [][]string { return curveTable("Set", c.Title, c.Y, c.Series) }

// curveTable has a row for each point of a curve over epochs or, of many, for evenly spaced ones that end on the last.
func curveTable(kind, measure string, y Axis, curves []Series) [][]string {
	const mostRows = 30
	table := [][]string{{kind, "Epoch", measure}}
	for _, curve := range curves {
		last := len(curve.Points) - 1
		stride := last/mostRows + 1
		for i := last % stride; i <= last && last >= 0; i += stride {
			point := curve.Points[i]
			value := decimals(point.Y, 3)
			if y.Percent {
				value = percent(point.Y)
			}
			table = append(table, []string{curve.Name, decimals(point.X, 2), value})
		}
	}
	return table
}

func decimals(value float64, count int) string { return strconv.FormatFloat(value, 'f', count, 64) }

func percent(share float64) string { return decimals(100*share, 2) + "%" }
