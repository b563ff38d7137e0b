package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/inkling/inkling/nn"
)

// maxValueBytes bounds what the decoder holds at once: a number, a string, or the value of a small key.
const maxValueBytes = 2 << 20

// bookFile is Nielsen's JSON as it was read, before its parts are checked against each other.
type bookFile struct {
	sizes           []int
	weights, biases []matrix
	cost            string
	description     json.RawMessage
}

// matrix is a list of rows of one length.
type matrix struct {
	rows, count int
	blocks      [][]float32 // one growing slice would leave several times its size as garbage
}

func (m *matrix) add(value float32) {
	const blockSize = 1 << 12
	if m.count%blockSize == 0 {
		m.blocks = append(m.blocks, make([]float32, 0, blockSize))
	}
	last := &m.blocks[len(m.blocks)-1]
	*last, m.count = append(*last, value), m.count+1
}

// bookScanner reads a token at a time, so that a file past the limits is refused before it is in memory.
type bookScanner struct {
	decoder *json.Decoder
	source  *io.LimitedReader
	numbers int
}

func scanBook(r io.Reader) (file bookFile, err error) {
	source := &io.LimitedReader{R: r}
	s := &bookScanner{decoder: json.NewDecoder(source), source: source}
	if err = s.object(&file); err == nil {
		return file, nil
	}
	var syntax *json.SyntaxError
	switch {
	case source.N == 0:
		err = errors.New("a single value is over the limit of 2 MiB")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.As(err, &syntax) && strings.Contains(err.Error(), "unexpected end"):
		err = errors.New("the file is cut off")
	case errors.As(err, &syntax) && (strings.Contains(err.Error(), "'N'") || strings.Contains(err.Error(), "'I'")):
		err = errors.New("there is a NaN or Infinity, as when training has diverged")
	}
	return file, fmt.Errorf("at byte %d: %w", s.decoder.InputOffset(), err)
}

func (s *bookScanner) next() (json.Token, error) {
	s.source.N = maxValueBytes
	return s.decoder.Token()
}

// until visits the first token of each item, up to the end of the list or object that is open.
func (s *bookScanner) until(end json.Delim, visit func(json.Token) error) error {
	for {
		token, err := s.next()
		if err != nil || token == end {
			return err
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

func (s *bookScanner) object(file *bookFile) error {
	if token, err := s.next(); err != nil || token != json.Delim('{') {
		return errors.Join(err, errNotBook)
	}
	err := s.until('}', func(token json.Token) (err error) {
		switch key, _ := token.(string); {
		case key == "weights":
			file.weights, err = s.matrices()
		case key == "biases":
			file.biases, err = s.matrices()
		case key == "sizes":
			if err = s.decoder.Decode(&file.sizes); err == nil {
				err = checkSizes(file.sizes)
			}
		case key == "cost":
			err = s.decoder.Decode(&file.cost)
		case key == "inkling":
			err = s.decoder.Decode(&file.description)
		case strings.Contains(strings.ToLower(key), "activation"):
			err = fmt.Errorf("the key %.40q is not the book's, whose units are all sigmoid", key)
		default:
			err = s.decoder.Decode(new(json.RawMessage))
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case file.sizes == nil || file.weights == nil || file.biases == nil:
		return errNotBook
	}
	if _, err := s.next(); !errors.Is(err, io.EOF) {
		return errors.New("the file goes on after the network")
	}
	return nil
}

var errNotLists = errors.New("weights and biases must each be a list of layers, and a layer a list of rows of numbers")

func (s *bookScanner) matrices() (all []matrix, err error) {
	if token, err := s.next(); err != nil {
		return nil, err
	} else if token != json.Delim('[') {
		return nil, errNotLists
	}
	err = s.until(']', func(token json.Token) error {
		if token != json.Delim('[') {
			return errNotLists
		}
		if len(all) > nn.MaxLayers {
			return errTooManyLayers
		}
		all = append(all, matrix{})
		return s.until(']', func(token json.Token) error { return s.row(&all[len(all)-1], token) })
	})
	return all, err
}

// row reads a list of numbers, or a bare number, as people who changed the book's code save biases.
func (s *bookScanner) row(m *matrix, first json.Token) (err error) {
	before := m.count
	if first == json.Delim('[') {
		err = s.until(']', func(token json.Token) error { return s.number(m, token) })
	} else {
		err = s.number(m, first)
	}
	if length := m.count - before; err == nil && (length == 0 || length*m.rows != before) {
		return fmt.Errorf("row %d of a layer is empty, or not as long as the rows before it", m.rows+1)
	}
	m.rows++
	return err
}

func (s *bookScanner) number(m *matrix, token json.Token) error {
	value, ok := token.(float64)
	s.numbers++
	switch {
	case !ok:
		return errNotLists
	case math.Abs(value) > math.MaxFloat32:
		return fmt.Errorf("the number %g is too large for a weight", value)
	case s.numbers > nn.MaxParameters:
		return errTooManyParameters
	}
	m.add(float32(value))
	return nil
}
