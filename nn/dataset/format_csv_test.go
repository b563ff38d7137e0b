package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func TestCSVAsPeopleSaveIt(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCSV) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanCSV)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":                cleanCSV,
		"gzip":                 gzipped(t, cleanCSV),
		"no last newline":      strings.TrimSpace(cleanCSV),
		"CRLF":                 replace("\n", "\r\n"),
		"CR":                   replace("\n", "\r"),
		"BOM":                  "\ufeff" + cleanCSV,
		"UTF-16":               utf16,
		"semicolons":           replace(",", ";"),
		"decimal commas":       replace(",", ",0;", "\n", ",0\n"),
		"three decimals":       replace(",", ",000;", "\n", ",000\n"),
		"tabs":                 replace(",", "\t"),
		"runs of spaces":       replace(",", "   ", "\n", " \n "),
		"space after comma":    replace(",", ", "),
		"trailing separator":   replace("\n", ",\n"),
		"blank rows":           "\n" + replace("\n", "\n\n,,,,\n"),
		"quoted":               `"` + strings.TrimSuffix(replace(",", `","`, "\n", "\"\n\""), `"`),
		"exponents":            replace(",", ".00e+00,"),
		"header":               "Label,pixel0,pixel1,pixel2,pixel3\n" + cleanCSV,
		"numbered header":      "label,0,1,2,3\n" + cleanCSV,
		"NumPy's header":       "# label a b c d\n" + replace(",", " "),
		"R's row names":        "label,p1,p2,p3,p4\n" + `"1",7,0,12,255,0` + "\n2,10,0,0,0,0\n3,7,200,0,3,99\n",
		"saved twice":          ",Unnamed: 0,label,0,1,2,3\n0,5,7,0,12,255,0\n1,2,10,0,0,0,0\n2,9,7,200,0,3,99\n",
		"id last":              "label,p1,p2,p3,p4,id\n7,0,12,255,0,a.png\n10,0,0,0,0,b.png\n7,200,0,3,99,c.png\n",
		"columns out of order": "label,p10,p11,p8,p9\n7,255,0,0,12\n10,0,0,0,0\n7,3,99,200,0\n",
		"remark after label":   "p1,p2,p3,p4,class,remark\n0,12,255,0,7,ok\n0,0,0,0,10,blank\n200,0,3,99,7,ok\n",
		"ARFF's quotes":        "'p1','p2','p3','p4','class'\n0,12,255,0,'7'\n0,0,0,0,'10'\n200,0,3,99,'7'\n",
		"title and header":     "Digits, saved in 2024\n\nlabel;a;b;c;d\n" + replace(",", ";"),
	} {
		t.Run(name, func(t *testing.T) {
			if set := mustOpen(t, nil, fileOf("f", text)).Set; !reflect.DeepEqual(set, cleanSet) {
				t.Errorf("got %+v", set)
			}
		})
	}
}

func TestFaultsAreNamedAndPlaced(t *testing.T) {
	more := strings.Repeat(cleanCSV, 3) // so that the fast path meets the fault
	var manyClasses strings.Builder
	for i := range MaxClasses + 1 {
		fmt.Fprintf(&manyClasses, "%d,0,0,0,0\n%[1]d,0,0,200,0\n", i)
	}
	for _, c := range []struct{ text, want string }{
		{"", "f: there are no samples"},
		{"label,a,b,c,d\n", "f: there are no samples"},
		{cleanCSV + "7,0,256,0,0\n" + more, `f, line 4, column 3: the pixel "256"`},
		{cleanCSV + "7,0,0,0,999\n" + more, `f, line 4, column 5: the pixel "999"`},
		{cleanCSV + "7,0,-1,0,0\n" + more, `f, line 4, column 3: the pixel "-1"`},
		{cleanCSV + "7,0,,0,0\n" + more, "f, line 4, column 3: the pixel is missing"},
		{cleanCSV + ",0,0,0,0\n" + more, "f, line 4, column 1: the label is missing"},
		{cleanCSV + "7,0,0,0\n" + more, "f, line 4: the row has 4 values, but the first has 5"},
		{cleanCSV + "7,0,0,0,0,0\n" + more, "f, line 4: the row has 6 values, but the first has 5"},
		{cleanCSV + "7,0,0,0,", "f, line 4: the file is cut off"},
		{"7,0,x,0,0\n" + more, `f, line 1, column 3: the pixel "x"`},
		{"7,0,NaN,0,0\n", `f, line 1, column 3: the pixel "NaN"`},
		{"7.5,0,0,0,200\n" + more, `f, line 1, column 1: the label "7.5"`},
		{"\x7fELF\x02\x01\x01\x00", "f: this is no kind of data file"},
		{"7,0,5,1,0\n", "f: the pixels run from 0 to 5 only"},
		{"7,0,200" + strings.Repeat(",0", 20), "f, line 1: a sample has 23 values, which is not a square picture"},
		{"p1,p2,class,p3,p4\n9,200,7,0,0\n", "f: the label is in column 3"},
		{"label,p1,p2,p3\n7,200,0,0\n", `f, line 2: column 1 is named "label", but the other 3`},
		{"7,0\n" + more, "f, line 1: the row has too few values"},
		{cleanCSV + `"1,000",0,0,0,0`, `f, line 4: "1,000" may be a fraction or thousands`},
		{"7\n3\n", "f: this holds labels only"},
		{cleanCSV + "7,0,0,0," + strings.Repeat(" ", 5000) + "0\n", "f, line 4: the row is too long"},
		{cleanCSV + "Total,0,0,0,0\n", `f, line 4, column 1: the label "Total" is text`},
		{"#DIV/0!,0,0,0,0\n" + more, `the label "#DIV/0!" is text`},
		{"cat,0,0,0,0\nN/A,0,0,0,0\n", "f, line 2, column 1: the label is missing"},
		{"[\n {", "it is a JSON array"},
		{"# pen\n" + `{"label": 7, "strokes": []}`, "f, line 2: a stroke file may have nothing above"},
		{manyClasses.String(), "f, line 513, column 1: the labels are over the limit of 256 classes"},
		{"7" + strings.Repeat(",0", 129*129), "over the limit of 128 pixels a side"},
		{strings.Repeat("7", 2*maxLine), "f, line 1: the line is over the limit"},
		{`{"label": 7, "strokes": [[[1, 2]]]}` + "\n" + `{"label": 7, "strokes": [[[1,`, "f, line 2: the line is not one whole JSON object"},
		{`{"strokes": [[[1, 2]]]}`, `f, line 1: the drawing needs a "label"`},
		{`{"label": 7, "strokes": [[]]}`, "f, line 1: the drawing has no points"},
		{`{"label": 7, "strokes": [[[1, null]]]}`, "f, line 1: the line does not have the form"},
		{`{"label": 7, "strokes": [[[1, 2, 3], [4, 5, 6]]]}`, "f, line 1: a point has 3 numbers"},
	} {
		_, err := readOne(c.text, nil)
		var placed *FileError
		if !errors.As(err, &placed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestCutOffCSVIsRefused(t *testing.T) {
	whole := gzipped(t, strings.Repeat(cleanCSV, 100))
	for length := 2; length < len(whole); length++ {
		if _, err := readOne(whole[:length], nil); !errors.Is(err, ErrCutOff) {
			t.Fatalf("gzip cut to %d bytes: %v", length, err)
		}
	}
	for samples, wantError := range map[int]bool{2: true, 3: false, 4: true} {
		_, err := ReadCSV("f", strings.NewReader(cleanCSV), CSVOptions{Samples: samples})
		if (err != nil) != wantError || errors.Is(err, ErrCutOff) != (samples > 3) {
			t.Errorf("expecting %d of 3 samples: %v", samples, err)
		}
	}
	dropped := errors.New("connection dropped")
	download := io.MultiReader(strings.NewReader(strings.Repeat(cleanCSV, 1000)), iotest.ErrReader(dropped))
	if _, err := ReadCSV("f", download, CSVOptions{}); !errors.Is(err, dropped) {
		t.Errorf("failed download: %v", err)
	}
}

func TestWriteCSV(t *testing.T) {
	if got := string(asCSV(t, cleanSet)); got != cleanCSV {
		t.Errorf("got %q", got)
	}
	named := *cleanSet
	named.Classes = []string{"=1+1", `a, "b"`}
	if text := asCSV(t, &named); !bytes.HasPrefix(text, []byte(`" =1+1",`)) {
		t.Errorf("a spreadsheet would run the name in %q", text)
	}
	lettered := *cleanSet
	lettered.Classes = []string{"7", "A"}
	for _, want := range []*Set{&named, &lettered, digitLike(3000)} {
		if got, err := ReadCSV("f", iotest.HalfReader(bytes.NewReader(asCSV(t, want))), CSVOptions{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the set of classes %q came back changed: %v", want.Classes, err)
		}
	}
}
