package link

import (
	"net/url"
	"strings"
)

// unwrap undoes the escaping of a whole fragment, as by a mail filter or two.
func unwrap(text string) string {
	for range 2 {
		if plain := unescape(text); !strings.Contains(text, "=") {
			text = plain
		}
	}
	return text
}

// repairs lists what a fragment that cannot be read may have been before it was sent.
func repairs(text string) []string {
	text = strings.ReplaceAll(text, "&amp;", "&")
	return []string{trimPunctuation(text), trimPunctuation(unescape(text))}
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// trimPunctuation takes off what the sentence around a link may leave on its end. Browsers escape some of it.
func trimPunctuation(text string) string {
	const marks = ".,;:!?)]}>'\"*_`’”» "
	last := strings.LastIndexByte(text, '=') + 1
	return text[:last] + strings.TrimRight(unescape(text[last:]), marks)
}
