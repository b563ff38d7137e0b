package state

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/inkling/inkling/app/source"
)

// ModelPlace is where a model file goes. The other places are those of package source.
const ModelPlace = "model"

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsPicture reports whether a file is for the Photo view. Some systems give a picture no type.
func IsPicture(name, mediaType string) bool {
	return strings.HasPrefix(mediaType, "image/") || hasExtension(name, ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
}

// TakeFiles opens files that the visitor put in a place or, if that is empty, anywhere on the page.
// Folder names one that they lie in.
func (p *Page) TakeFiles(place string, names []string, folder string, drop any) {
	p.Opening.listing = ""
	name := folder
	switch {
	case folder != "":
	case len(names) == 0:
		return
	case len(names) <= 2:
		name = strings.Join(names, " and ")
	default:
		name = Count(len(names)) + " files"
	}
	if place == ModelPlace || folder == "" && len(names) == 1 && hasExtension(name, ".safetensors", ".json", ".onnx") {
		p.Show(ModelView)
		p.OpenModel(name, drop)
		return
	}
	p.OpenFiles(p.lead(place), name, drop)
}

// lead shows the view that has a place, which is that for training data unless one is named.
func (p *Page) lead(named string) source.Place {
	place := cmp.Or(source.Place(named), source.Train)
	switch {
	case named == ModelPlace:
		place = source.Train
		fallthrough
	case place != source.Unlabelled:
		p.Show(DataView)
	}
	return place
}

// ExpectFolder says that the browser is listing a dropped folder, which takes a while for a large one.
func (p *Page) ExpectFolder(place, name string) {
	p.Opening.listing, p.Opening.listingFor = name, p.lead(place)
}

// RefuseFolder says that a folder could not be listed.
func (p *Page) RefuseFolder(place, name string, cause error) {
	p.Opening.listing = ""
	p.Opening.problems[p.lead(place)] = &Problem{Text: name + ": the browser could not list the folder (" + cause.Error() + ")."}
}
