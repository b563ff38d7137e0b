package export

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

var npzFormat = checked(Format{
	Name: "npz", Title: "NumPy", Extension: ".npz",
	Help:  "The weights as arrays for numpy.load, with what it takes to run them.",
	Check: checkNPZ, Write: writeNPZ,
})

// maxClassName bounds the array of names, in which each takes the room of the longest.
const maxClassName = 10_000

func checkNPZ(m *recipe.Model) error {
	if slices.ContainsFunc(m.Classes, func(name string) bool { return len(name) > maxClassName }) {
		return fmt.Errorf("a class name is over the limit of %d bytes", maxClassName)
	}
	return nil
}

// array is one member of an .npz file.
type array struct {
	name, dtype string
	shape       []int // empty for a scalar
	data        []byte
}

func writeNPZ(w io.Writer, m *recipe.Model) error {
	metadata, err := modelfile.EncodeDescription(m.Description)
	if err != nil {
		return err
	}
	arrays := []array{
		textArray("metadata", []string{string(metadata)}),
		textArray("classes", m.Classes, len(m.Classes)),
		{"input_shape", "<i8", []int{2}, littleEndian([]int64{int64(m.Height), int64(m.Width)})},
		floatArray("input_scale", []float32{float32(m.Recipe.InputScale())}),
		floatArray("input_offset", []float32{float32(m.Recipe.InputFloor)}),
	}
	tensors := m.Tensors()
	if networks := m.Networks(); networks != nil {
		arrays = append(arrays, structureOf(networks, tensors[0].Name)...)
	} else {
		arrays = append(arrays, floatArray("gamma", []float32{float32(m.Recipe.Gamma)}))
	}
	for _, t := range tensors {
		if t.Bytes != nil {
			arrays = append(arrays, array{t.Name, "|u1", t.Shape, t.Bytes})
		} else {
			arrays = append(arrays, floatArray(t.Name, t.Values, t.Shape...))
		}
	}
	archive := zip.NewWriter(w)
	for _, a := range arrays {
		if err := a.addTo(archive); err != nil {
			return err
		}
	}
	return archive.Close()
}

// structureOf lists the layers in order with their activations, and the prefix of each network's tensors.
func structureOf(networks []*nn.Network, firstTensor string) []array {
	var names, activations []string
	for _, l := range layersOf(networks[0]) {
		activation := "none"
		if l.activation != nil {
			activation = l.activation.Name
		}
		names, activations = append(names, l.name), append(activations, activation)
	}
	if networks[0].Config().Loss.Output == nil {
		activations[len(activations)-1] = "softmax"
	}
	members := make([]string, len(networks))
	if strings.HasPrefix(firstTensor, recipe.MemberPrefix(0)) {
		for i := range members {
			members[i] = recipe.MemberPrefix(i)
		}
	}
	return []array{textArray("layers", names, len(names)), textArray("activations", activations, len(names)), textArray("members", members, len(members))}
}

func floatArray(name string, values []float32, shape ...int) array {
	return array{name, "<f4", shape, littleEndian(values)}
}

// textArray holds strings as NumPy does without pickle: in UTF-32, each padded to the longest.
func textArray(name string, texts []string, shape ...int) array {
	width := 1
	for _, text := range texts {
		width = max(width, len([]rune(text)))
	}
	padded := make([]rune, width*len(texts))
	for i, text := range texts {
		copy(padded[i*width:], []rune(text))
	}
	return array{name, fmt.Sprint("<U", width), shape, littleEndian(padded)}
}

// addTo stores the array in version 1.0 of the .npy format. Weights hardly compress.
func (a array) addTo(archive *zip.Writer) error {
	const (
		magic     = "\x93NUMPY\x01\x00"
		alignment = 64
	)
	var shape strings.Builder
	for _, size := range a.shape {
		fmt.Fprintf(&shape, "%d,", size)
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", a.dtype, &shape)
	header += strings.Repeat(" ", -(len(magic)+2+len(header)+1)&(alignment-1)) + "\n"
	// The date is zip's earliest, so that the same model gives the same bytes.
	member, err := archive.CreateHeader(&zip.FileHeader{Name: a.name + ".npy", Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		return err
	}
	if _, err := member.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)); err != nil {
		return err
	}
	_, err = member.Write(a.data)
	return err
}
