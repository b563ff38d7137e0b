package dataset

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

// zipOf takes a name and a content for each member.
func zipOf(t testing.TB, members ...string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for member := range slices.Chunk(members, 2) {
		w, err := archive.Create(member[0])
		if err == nil {
			_, err = io.WriteString(w, member[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func tarOf(t testing.TB, members ...string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := tar.NewWriter(&file)
	for member := range slices.Chunk(members, 2) {
		err := archive.WriteHeader(&tar.Header{Name: member[0], Size: int64(len(member[1]))})
		if err == nil {
			_, err = io.WriteString(archive, member[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func kaggleCSV(set *Set, labelled bool) string {
	var text strings.Builder
	for i := range set.Len() {
		pixels, label := set.Sample(i)
		if labelled {
			fmt.Fprint(&text, label, ",")
		}
		fmt.Fprintln(&text, strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", pixels), "[]"), " ", ","))
	}
	return text.String()
}

func TestArchivesOfKaggle(t *testing.T) {
	want := arraySamples()
	members := []string{
		"README.md", "# Digits\nSome words, and more.\n", ".DS_Store", "\x00\x00\x00\x01Bud1", "__MACOSX/._train.csv", "\x00\x05\x16\x07",
		".ipynb_checkpoints/train-checkpoint.csv", kaggleCSV(want, true),
		"sample_submission.csv", "ImageId,Label\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,0\n8,0\n9,0\n10,0\n11,0\n12,0\n", "test.csv", kaggleCSV(want, false), "train.csv", kaggleCSV(want, true),
	}
	for name, content := range map[string][]byte{
		"a.zip": zipOf(t, members...), "a.tar": tarOf(t, members...), "a.tar.gz": []byte(gzipped(t, string(tarOf(t, members...)))),
	} {
		got := openSame(t, want, nil, FileOf(name, content))
		if got.Test == nil || got.Test.Labelled() || !bytes.Equal(got.Test.Pixels, want.Pixels) {
			t.Errorf("the test part of %s is %v", name, got.Test)
		}
		if notes := strings.Join(got.Notes, " "); !strings.Contains(notes, "sample_submission.csv") || got.Format != "CSV in a "+name[1:] {
			t.Errorf("%s is %q, with the notes %q", name, got.Format, notes)
		}
	}
}

func TestIDXPairInAnArchive(t *testing.T) {
	want := arraySamples()
	openSame(t, want, nil, FileOf("a.zip", zipOf(t,
		`raw\train-images-idx3-ubyte.gz`, gzipped(t, "\x00\x00\x08\x03\x00\x00\x00\x0c\x00\x00\x00\x08\x00\x00\x00\x08"+string(want.Pixels)),
		`raw\train-labels-idx1-ubyte`, "\x00\x00\x08\x01\x00\x00\x00\x0c"+string(want.Labels))))
}

func TestLargeTarMemberIsReadAgainFromTheStart(t *testing.T) {
	content := tarOf(t, "first", "one", "second", "two")
	in := &input{open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }}
	member := &input{size: 1 << 30}
	if err := connectTarMember(in, 1, member, strings.NewReader("live")); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"live", "two", "two"} {
		stream, err := member.open()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(stream); string(got) != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

// zipClaiming has one member, with whatever header and 1 MiB of stored bytes.
func zipClaiming(t *testing.T, header zip.FileHeader) File {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	header.Name, header.CompressedSize64 = "a.csv", 1<<20
	w, err := archive.CreateRaw(&header)
	if err == nil {
		_, err = w.Write(make([]byte, 1<<20))
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return FileOf("a.zip", file.Bytes())
}

func TestArchivesThatAreRefused(t *testing.T) {
	csv := kaggleCSV(arraySamples(), true)
	nested := zipOf(t, "a.csv", csv)
	refusal(t, FileOf("a.zip", nested[:len(nested)-30]), "cut off")
	for range 20 {
		nested = zipOf(t, "a.zip", string(nested))
	}
	refusal(t, FileOf("a.zip", nested), "limit")
	refusal(t, zipClaiming(t, zip.FileHeader{Method: zip.Deflate, UncompressedSize64: 1 << 40}), "a.csv", "damaged")
	refusal(t, zipClaiming(t, zip.FileHeader{Method: zip.Deflate, UncompressedSize64: 1 << 30}), "a.csv", "500 times")
	refusal(t, zipClaiming(t, zip.FileHeader{Flags: 1}), "password")
	refusal(t, FileOf("a.xlsx", zipOf(t, "xl/workbook.xml", "<workbook/>")), "save it as CSV")
	refusal(t, FileOf("a.zip", zipOf(t, "README", "nothing here")))
	refusal(t, FileOf("a.zip", zipOf(t, "train.csv", csv+"1,2,3\n")), "train.csv, line 13")

	whole := tarOf(t, "a.csv", csv, "b.csv", csv)
	refusal(t, FileOf("a.tar", whole[:1000]), "a.csv", "cut off")
	refusal(t, FileOf("a.tar", whole[:len(whole)/2-512]), "cut off after member 1")
}

func TestNaturalOrder(t *testing.T) {
	ordered := []string{"", "01.png", "1.png", "2.png", "10.png", "99999999999999999999999.png", "a", "a2/10", "a10/2", "b"}
	for i, a := range ordered {
		for j, b := range ordered {
			if got := compareNaturally(a, b); got < 0 != (i < j) || got == 0 != (i == j) {
				t.Errorf("compareNaturally(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func FuzzArchive(f *testing.F) {
	csv := kaggleCSV(arraySamples(), true)
	fuzzOpen(f, zipOf(f, "train.csv", csv, "README", "x"), tarOf(f, "a.mat", string(savedByPython(f, "original.mat"))),
		savedByPython(f, "original.mat.tar.bz2"), savedByPython(f, "keras.npz"), savedByPython(f, "sklearn.npz"))
}
