package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/photo"
)

// PhotoPhase is how far the reading of a picture has come.
type PhotoPhase string

// The phases of a picture.
const (
	PhotoAbsent  PhotoPhase = ""
	PhotoReading PhotoPhase = "reading"
	PhotoDone    PhotoPhase = "done"
	PhotoFailed  PhotoPhase = "failed"
)

// Picture is a file that the visitor gave, as the browser sees it.
type Picture struct {
	Name, URL     string
	Width, Height int
	File          []byte
}

// Photo is the latest picture, and the digits in it.
type Photo struct {
	// Send hands a worker a model file and then a picture file. The answer comes back through Answered.
	Send func(turn, modelBytes int, files []byte)
	// Wake starts that worker, if it is not running, so that it is ready for a picture.
	Wake func()

	Picture Picture
	Phase   PhotoPhase
	Rows    []photo.Row
	Reader  Reader // the model that reads it
	Shown   int    // how many of the digits the view has drawn so far
	Copied  bool

	noun    string // for what the model reads
	problem string
	turn    int // counts pictures and readings, so that a late answer to an earlier one is ignored
}

// Turn changes with each picture, and each reading of one.
func (p *Photo) Turn() int { return p.turn }

// Noun is the word for one thing in the picture.
func (p *Photo) Noun() string { return cmp.Or(p.noun, "digit") }

// Text is the digits, a row a line.
func (p *Photo) Text() string { return strings.Join(photo.Lines(p.Rows), "\n") }

// Fail says why the picture was not read.
func (p *Photo) Fail(cause error) { p.Phase, p.problem = PhotoFailed, sentence(cause.Error()) }

// Summary says in a few words how things stand, and then in a sentence.
func (p *Photo) Summary() (headline, detail string) {
	digits, unsure := 0, 0
	for _, row := range p.Rows {
		for _, digit := range row {
			if digits++; !digit.Sure {
				unsure++
			}
		}
	}
	switch {
	case p.Phase == PhotoAbsent:
		return "No picture yet", "Its " + p.Noun() + "s will appear here, row by row."
	case p.Phase == PhotoReading:
		return "Reading…", "Looking for ink, and then for " + p.Noun() + "s."
	case p.Phase == PhotoFailed:
		return "The picture was not read", p.problem
	case digits == 0:
		return "No " + p.Noun() + "s found", "Try from straight above, closer, and with the " + p.Noun() + "s upright."
	}
	headline = counted(digits, p.Noun()) + ", " + counted(len(p.Rows), "row")
	if unsure > 0 {
		return headline, "Not sure of " + strconv.Itoa(unsure) + ", marked with a question mark."
	}
	return headline, "Each with the picture that the model received."
}

func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Count(n) + " " + thing
}

// ExpectPicture shows the Photo view, ready for a picture that the browser is opening.
func (p *Page) ExpectPicture(name string) {
	p.Photo.begin(Picture{Name: name}, p.Photo.Reader)
	p.Show(PhotoView)
}

// ReadPicture has the worker read the picture with a model, or with the starter if there is no such model.
func (p *Page) ReadPicture(picture Picture, reader Reader) {
	if p.Pad.Model(reader) == nil {
		reader = Starter
	}
	p.Photo.begin(picture, reader)
	p.Photo.noun = p.Pad.Model(reader).Noun()
	if picture.File == nil {
		p.Photo.Phase = PhotoAbsent
		return
	}
	var payload bytes.Buffer
	payload.Grow(len(picture.File) + 1<<20) // room for most models: growing twice would hold up the page
	if err := modelfile.Write(&payload, p.Pad.Model(reader)); err != nil {
		p.Photo.Fail(err)
		return
	}
	modelBytes := payload.Len()
	payload.Write(picture.File)
	p.Photo.Send(p.Photo.turn, modelBytes, payload.Bytes())
}

// Answered takes the worker's answer, which is rows as JSON.
func (p *Photo) Answered(turn int, reply []byte, err error) {
	if turn != p.turn || p.Phase != PhotoReading {
		return
	}
	p.Phase = PhotoDone
	if err == nil {
		err = json.Unmarshal(reply, &p.Rows)
	}
	if err != nil {
		p.Fail(err)
	}
}

func (p *Photo) begin(picture Picture, reader Reader) {
	*p = Photo{Send: p.Send, Wake: p.Wake, Picture: picture, Phase: PhotoReading, Reader: reader, turn: p.turn + 1}
}

// ErrNotAPicture is for a file that the browser cannot open.
var ErrNotAPicture = errors.New("this browser cannot open the file as a picture. JPEG, PNG and WebP always work")
