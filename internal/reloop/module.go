// Package reloop gives the inner loops of a Go wasm binary back to the browser's compiler.
//
// So that a goroutine can stop and resume after any call, Go compiles every
// function to one big switch, and every jump to "set the case, and switch
// again". An engine sees no loops in that, keeps little in registers, and pays
// an indirect jump for each turn. A function that calls nothing never resumes
// in its middle, so this package rewrites its jumps as ordinary wasm blocks and
// loops. It changes no arithmetic, and so no result.
//
// It imports the standard library alone.
package reloop

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const (
	header        = "\x00asm\x01\x00\x00\x00"
	customSection = 0
	codeSection   = 10
)

type section struct {
	id      byte
	content []byte
}

func (s section) isNames() bool {
	return s.id == customSection && bytes.HasPrefix(s.content, []byte("\x04name"))
}

// Rewrite returns the module with real loops in the leaf functions whose names
// pass the filter. The module must have its names, that is, be linked without
// -s. The result keeps them only if asked to.
func Rewrite(module []byte, filter func(name string) bool, keepNames bool) (out []byte, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case malformed:
			out, err = nil, fmt.Errorf("reloop: %s", cause)
		default:
			panic(cause)
		}
	}()
	sections := readSections(module)
	named := slices.IndexFunc(sections, section.isNames)
	if named < 0 {
		return nil, errors.New("reloop: the module has no function names")
	}
	names := readNames(sections[named].content)
	out = []byte(header)
	for i, s := range sections {
		if s.id == codeSection {
			s.content = rewriteCode(s.content, names, filter)
		}
		if i != named || keepNames {
			out = appendSized(append(out, s.id), s.content)
		}
	}
	return out, nil
}

func readSections(module []byte) (sections []section) {
	r := &reader{module}
	if string(r.take(len(header))) != header {
		panic(malformed("not a wasm module"))
	}
	for len(r.rest) > 0 {
		sections = append(sections, section{r.byte(), r.sized()})
	}
	return sections
}

// readNames lists the functions by index. Go names every one that it defines, and they come last.
func readNames(content []byte) (names []string) {
	const functionNames = 1
	r := &reader{content}
	for r.sized(); len(r.rest) > 0; {
		id, part := r.byte(), &reader{r.sized()}
		if id != functionNames {
			continue
		}
		for range part.number() {
			names = append(names, make([]string, part.number()-len(names))...)
			names = append(names, string(part.sized()))
		}
	}
	return names
}

func rewriteCode(content []byte, names []string, filter func(string) bool) []byte {
	r := &reader{content}
	count := r.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for _, name := range names[len(names)-count:] {
		body := r.sized()
		if filter(name) {
			body = rewriteFunction(body, names)
		}
		out = appendSized(out, body)
	}
	return out
}

// splitBody parts a function into the declaration of its local variables, and its code.
func splitBody(body []byte) (locals []byte, code []instruction) {
	r := &reader{body}
	for range r.number() {
		r.number()
		r.byte()
	}
	locals = body[:len(body)-len(r.rest)]
	return locals, r.instructions()
}

func rewriteFunction(body []byte, names []string) []byte {
	locals, code := splitBody(body)
	start := slices.IndexFunc(code, func(in instruction) bool { return in.op == block || in.op == loop })
	if start < 0 {
		return body
	}
	f, ok := readFlow(code[start:], names)
	if !ok || !f.analyse() {
		return body
	}
	out := slices.Clone(locals)
	for _, in := range slices.Concat(code[:start], tidy(f.structured())) {
		out = in.append(out)
	}
	return out
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}
