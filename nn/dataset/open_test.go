package dataset

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const cleanPixels = "0,12,255,0\n0,0,0,0\n200,0,3,99\n"

func TestLabelsInAFileOfTheirOwn(t *testing.T) {
	for name, labels := range map[string]string{
		"plain":             "7\n10\n7\n",
		"savetxt":           "7.000e+00\n1.000e+01\n7.000e+00\n",
		"title and header":  "My labels, 2024\n\nLabel\r\n7\r\n10\r\n7",
		"any header":        "truth\n7\n10\n7\n",
		"pandas":            ",0\n0,7\n1,10\n2,7\n",
		"pandas, no index":  "0\n7\n10\n7\n",
		"label before id":   "class;id\n7;a\n10;b\n7;c\n",
		"one-hot":           "0,0,0,0,0,0,0,1,0,0,0\n0,0,0,0,0,0,0,0,0,0,1\n0,0,0,0,0,0,0,1,0,0,0\n",
		"in another format": cleanLabels,
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustOpen(t, nil, fileOf("y.csv", labels), fileOf("f", cleanPixels)).Set; !reflect.DeepEqual(got, cleanSet) {
				t.Errorf("got %+v", got)
			}
		})
	}
	for _, labels := range []string{"ankle boot\nbag\nbag\n", "kind\nankle boot\nbag\nbag\n"} {
		if got := mustOpen(t, nil, fileOf("X.csv", cleanPixels), fileOf("y.csv", labels)).Set; !slices.Equal(got.Classes, []string{"ankle boot", "bag"}) {
			t.Errorf("%q gave %q", labels, got.Classes)
		}
	}
}

func TestNamesTellTrainingFromTest(t *testing.T) {
	other := cleanLabels[:8] + "\x01\x02\x03"
	got := mustOpen(t, nil, fileOf("t10k-labels-idx1-ubyte", other), fileOf("train-images-idx3-ubyte", cleanImages),
		fileOf("t10k-images-idx3-ubyte", cleanImages), fileOf("train-labels-idx1-ubyte", cleanLabels))
	if !slices.Equal(got.Set.Classes, cleanSet.Classes) || !slices.Equal(got.Test.Classes, []string{"1", "2", "3"}) || got.Format != "IDX" {
		t.Errorf("IDX: %+v and %+v", got.Set, got.Test)
	}

	got = mustOpen(t, nil, fileOf("k/README", "Digits for a contest.\nSee the site.\n"), fileOf("k/sample_submission.csv", "ImageId,Label\n1,0\n2,0\n3,0\n"),
		fileOf("k/test.csv", cleanPixels), fileOf("k/train.csv", cleanCSV))
	if !slices.Equal(got.Set.Counts(), []int{2, 1}) || got.Test.Labelled() || !slices.Equal(got.Test.Pixels, cleanSet.Pixels) || len(got.Notes) != 2 {
		t.Errorf("Kaggle: %+v and %+v, %q", got.Set, got.Test, got.Notes)
	}

	got = mustOpen(t, nil, fileOf("latest.csv", cleanCSV), fileOf("b.csv", cleanCSV))
	if got.Test != nil || got.Set.Len() != 6 {
		t.Errorf("joined: %+v and %+v", got.Set, got.Test)
	}
	for want, files := range map[string][]File{
		"only one has labels": {fileOf("a", cleanCSV), fileOf("b", cleanPixels)},
		"suit both a and b":   {fileOf("a", cleanPixels), fileOf("b", cleanPixels), fileOf("c", cleanLabels)},
		"the file is empty":   {fileOf("a", cleanImages), fileOf("y.csv", "")},
		"column is an index":  {fileOf("a", cleanImages), fileOf("y.csv", "id\n1\n2\n3\n")},
		"is no index":         {fileOf("a", cleanImages), fileOf("y.csv", "7,0\n10,0\n7,0\n")},
		"b, line 2":           {fileOf("a", cleanImages), fileOf("b", "7\n7.5\n7\n")},
	} {
		if _, err := Open(files, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestClassNames(t *testing.T) {
	for names, want := range map[string][]string{
		`zebra, "ant, red"`: {"zebra", "ant, red", "zebra"},
		"10=0":              {"7", "0", "7"},
		"7=G,8=H,10=J":      {"G", "J", "G"},
	} {
		set := mustOpen(t, Corrections{"class-names": names}, fileOf("f", cleanCSV)).Set
		for i, label := range set.Labels {
			if set.Classes[label] != want[i] {
				t.Errorf("%s: classes %q, labels %v", names, set.Classes, set.Labels)
			}
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var seen []float64
	_, err := Open([]File{FileOf("f", asCSV(t, digitLike(2000)))}, Options{Progress: func(fraction float64) { seen = append(seen, fraction) }})
	if err != nil || len(seen) < 4 || !slices.IsSorted(seen) || seen[0] > 0.5 || seen[len(seen)-1] != 1 {
		t.Errorf("got %v, %v", seen, err)
	}
}

func TestChecksumSeesEveryChange(t *testing.T) {
	set := digitLike(3)
	sums := map[string]bool{set.Checksum(): true}
	for _, values := range [][]byte{set.Pixels, set.Labels} {
		for i := range values {
			values[i] ^= 0x80
			sums[set.Checksum()] = true
			values[i] ^= 0x80
		}
	}
	set.Height, set.Width = 14, 56
	if sums[set.Checksum()] = true; len(sums) != len(set.Pixels)+len(set.Labels)+2 {
		t.Errorf("only %d different sums", len(sums))
	}
	if got := cleanSet.Checksum(); got != "781a8c099ad86cb1" {
		t.Errorf("model files store checksums, but that of a known set became %s", got)
	}
}

func TestEverySettingIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/data-formats.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range Settings {
		if !strings.Contains(string(manual), "\n| `"+setting.Name+"` |") {
			t.Errorf("%s has no row", setting.Name)
		}
	}
}

// FuzzOpen also checks that the findings, given back as corrections, change nothing.
func FuzzOpen(f *testing.F) {
	for _, seed := range []string{
		cleanCSV, cleanPixels, "Title\n;0;1;2;3;class\r0;0;0,5;0;1,0e0;\"a\"\r", "6.0000 -1 -1 0.5 -1 \n", `{"label":7,"strokes":[[[1,2],[3,4]]]}`,
	} {
		f.Add(seed, "")
	}
	f.Add("0 -0 0 0", "{other JSON")
	f.Add(cleanPixels, "id,label\n1,7\n2,8\n3,7\n")
	f.Fuzz(func(t *testing.T, text, labels string) {
		files := []File{fileOf("f", text)}
		if labels != "" {
			files = append(files, fileOf("y.csv", labels))
		}
		if _, err := Open(files, Options{}); err == nil {
			checkConsistent(t, mustOpen(t, nil, files...).Set)
		}
	})
}
