package dataset

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/ink"
)

// Picture is a decoded picture file that shows one sample.
type Picture interface {
	Grey() *image.Gray
	// Single normalises what is written, as MNIST's digits were. It reports false if there is no ink.
	Single() ([ink.Side * ink.Side]byte, bool)
}

var decodePicture func(file []byte) (Picture, error)

// RegisterPictures lets [Open] read picture files. Importing nn/photo/picturefile calls it,
// so that a program without that import does not link the decoders.
func RegisterPictures(decode func(file []byte) (Picture, error)) { decodePicture = decode }

func isPicture(head []byte) bool {
	has := func(at int, text string) bool {
		return len(head) >= at+len(text) && string(head[at:at+len(text)]) == text
	}
	return slices.ContainsFunc([]string{"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"}, func(magic string) bool { return has(0, magic) }) ||
		has(0, "BM") && has(6, "\x00\x00\x00\x00") || has(0, "RIFF") && has(8, "WEBP")
}

// smallSide is the most that pictures of one size measure if they are taken as they are.
// Larger ones are scans, with margins and paper.
const smallSide = 64

// pictureFile is a picture that waits until all are known, since together they decide labels and size.
type pictureFile struct {
	name  string
	label string
	size  image.Point
	small Picture // nil once normalised
	digit *[ink.Side * ink.Side]byte
	blank bool
}

// pictureFiles is those read so far.
type pictureFiles struct {
	all    []*pictureFile
	pixels int64
}

func readPicture(o *opening, in *input) error {
	const largest = 512 << 20
	if decodePicture == nil {
		return errors.New("this is a picture, and the program must import nn/photo/picturefile to read those")
	}
	if in.size > largest {
		return fmt.Errorf("a picture file is %w of 512 MiB", ErrLimit)
	}
	stream, err := in.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	content, err := io.ReadAll(io.LimitReader(stream, largest))
	if err != nil {
		return err
	}
	picture, err := decodePicture(content)
	if err != nil {
		return err
	}
	file := &pictureFile{name: in.name, size: picture.Grey().Rect.Size(), small: picture}
	kept := file.size.X * file.size.Y
	if !o.keepsSize(file.size) {
		file.normalise()
		kept = len(file.digit)
	}
	if o.pictures.all == nil {
		o.atEnd(o.addPictures)
	}
	o.pictures.all = append(o.pictures.all, file)
	if o.pictures.pixels += int64(kept); o.pictures.pixels > MaxPixels {
		return fmt.Errorf("the pictures are %w of 1 GiB of pixels", ErrLimit)
	}
	o.breathe()
	return checkSize(len(o.pictures.all), 1, 1)
}

// keepsSize reports whether pictures that all have this size are taken pixel for pixel.
func (o *opening) keepsSize(size image.Point) bool {
	if wanted := o.correction(settingSize); wanted != "" {
		height, width, err := parseSize(wanted)
		return err == nil && size == image.Pt(width, height)
	}
	return max(size.X, size.Y) <= smallSide
}

func (f *pictureFile) normalise() {
	if f.small != nil {
		digit, found := f.small.Single()
		f.small, f.digit, f.blank = nil, &digit, !found
	}
}

func (o *opening) addPictures() error {
	folders, err := o.sortPictures(o.pictures.all)
	if err != nil || len(folders) == 0 {
		return err
	}
	if err := o.setAsideLabelFiles(folders); err != nil {
		return err
	}
	var all []*pictureFile
	for _, folder := range folders {
		all = append(all, folder.files...)
	}
	size := all[0].size
	odd := slices.IndexFunc(all, func(f *pictureFile) bool { return f.size != size })
	normalised := odd >= 0 || all[0].small == nil
	if normalised {
		why := fmt.Sprintf("are %d×%d", size.Y, size.X)
		if odd >= 0 {
			why = fmt.Sprintf("differ in size, as %s and %s do", all[0].name, all[odd].name)
		}
		o.note("The pictures %s. The writing in each was cut out, scaled and centred in 28×28, as MNIST's was.", why)
		size = image.Pt(ink.Side, ink.Side)
		var blank []string
		for _, file := range all {
			if file.normalise(); file.blank {
				blank = append(blank, file.name)
			}
			o.breathe()
		}
		if blank != nil {
			o.note("No writing was found in %s, which became blank samples.", someOf(blank))
		}
	}
	for _, folder := range folders {
		if err := o.addPictureFolder(folder, size, normalised); err != nil {
			return inFile(folder.name, err)
		}
	}
	return nil
}

func (o *opening) addPictureFolder(folder pictureFolder, size image.Point, normalised bool) error {
	p, err := o.readTable(table{
		name: folder.name, samples: len(folder.files), columns: size.X * size.Y, height: size.Y, width: size.X,
		upright: true, finished: normalised,
		feed: func(g *grid) (err error) {
			for i := 0; i < len(folder.files) && err == nil; i++ {
				if file := folder.files[i]; normalised {
					err = g.putBytes(file.digit[:])
				} else {
					err = g.putBytes(file.small.Grey().Pix)
				}
			}
			return err
		},
	})
	if err != nil {
		return err
	}
	if folder.files[0].label != "" {
		p.labels = &labelList{}
		for _, file := range folder.files {
			if err := p.labels.addName(file.label); err != nil {
				return inFile(file.name, err)
			}
		}
	}
	return o.add(p)
}

// someOf lists a few names, and counts the rest.
func someOf(names []string) string {
	const shown = 4
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown-1], ", "), len(names)-shown+1)
}
