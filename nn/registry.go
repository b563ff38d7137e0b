package nn

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Registry finds the things of one kind by the names that recipes and model files use.
type Registry[T fmt.Stringer] struct {
	kind    string
	mutex   sync.RWMutex
	members []T
}

func newRegistry[T fmt.Stringer](kind string, members ...T) *Registry[T] {
	return &Registry[T]{kind: kind, members: members}
}

// Register adds a member under its name, and returns it. A model that uses it
// can then be trained from a recipe, and loaded from a file. Register panics
// if the name is taken, or is not made of lower-case letters, digits and hyphens.
func (r *Registry[T]) Register(member T) T {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	name := member.String()
	if !isName(name) || r.index(name) >= 0 {
		panic(fmt.Sprintf("nn: the %s name %q is taken or malformed", r.kind, name))
	}
	r.members = append(r.members, member)
	return member
}

func isName(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func (r *Registry[T]) index(name string) int {
	return slices.IndexFunc(r.members, func(m T) bool { return m.String() == name })
}

// Find returns the member with a name.
func (r *Registry[T]) Find(name string) (member T, ok bool) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	if i := r.index(name); i >= 0 {
		return r.members[i], true
	}
	return member, false
}

// Names lists the members, in the order that they were added.
func (r *Registry[T]) Names() []string {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	names := make([]string, len(r.members))
	for i, member := range r.members {
		names[i] = member.String()
	}
	return names
}
