package link

import "strings"

// The view is no part of a link: it is only where the visitor is.
const viewPair = "view="

// WithView adds the name of a view to a fragment that has no #.
func WithView(fragment, view string) string {
	if fragment == "" {
		return viewPair + view
	}
	return fragment + "&" + viewPair + view
}

// CutView returns a fragment without its # and its view, and the view if it names one.
func CutView(fragment string) (rest, view string) {
	fragment = strings.TrimPrefix(fragment, "#")
	before, after, found := strings.Cut("&"+fragment, "&"+viewPair)
	if !found {
		return fragment, ""
	}
	view, _, _ = strings.Cut(after, "&")
	return strings.TrimPrefix(before+after[len(view):], "&"), strings.ToLower(trimPunctuation(view))
}
