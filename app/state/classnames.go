package state

import "strings"

// LongestClassName is the most characters that a typed name keeps.
const LongestClassName = 100

// SpreadNames takes what is typed for each class, and returns the names. A field
// that lists a name for every class, plainly or as Python writes a list, gives them all.
func SpreadNames(typed []string) []string {
	names := append([]string(nil), typed...)
	for _, text := range typed {
		list := strings.FieldsFunc(strings.Trim(text, "[] ,"), func(r rune) bool { return r == ',' || r == '\t' })
		if len(list) == len(typed) {
			for i, name := range list {
				names[i] = strings.Trim(name, ` "'`)
			}
		}
	}
	for i, name := range names {
		if letters := []rune(name); len(letters) > LongestClassName {
			names[i] = string(letters[:LongestClassName])
		}
	}
	return names
}
