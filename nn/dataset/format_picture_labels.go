package dataset

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// The values of settingLabelsIn.
const (
	labelsInFolders = "folders"
	labelsInNames   = "names"
	labelsInNothing = "none"
)

var labelsInChoices = []string{labelsInFolders, labelsInNames, labelsInNothing}

// pictureFolder is pictures that are all labelled or all not, such as those under train/.
type pictureFolder struct {
	name  string
	files []*pictureFile
}

// sortPictures labels the pictures, and puts them into folders and in order.
func (o *opening) sortPictures(files []*pictureFile) ([]pictureFolder, error) {
	slices.SortStableFunc(files, func(a, b *pictureFile) int { return compareNaturally(a.name, b.name) })
	classFolders := findClassFolders(files)
	source := o.correction(settingLabelsIn)
	if source == "" {
		if source = labelSource(files, classFolders); source == "" {
			return nil, inFile(files[0].name, ask(settingLabelsIn, labelsInChoices, "the label could be the name of the folder or the start of the file's name"))
		}
	}
	type key struct {
		name     string
		labelled bool
	}
	var folders []pictureFolder
	index, labelled := map[key]int{}, false
	for _, file := range files {
		name := path.Dir(file.name)
		if source == labelsInNames {
			file.label = namePrefix(file.name)
		}
		if classFolders[name] {
			if source == labelsInFolders {
				file.label = path.Base(name)
			}
			name = path.Dir(name)
		}
		if name == "." {
			name = "pictures"
		}
		k := key{name, file.label != ""}
		if _, known := index[k]; !known {
			index[k], folders = len(folders), append(folders, pictureFolder{name: name})
		}
		folders[index[k]].files = append(folders[index[k]].files, file)
		labelled = labelled || k.labelled
	}
	if !labelled && source != labelsInNothing {
		return nil, inFile(files[0].name, ask(settingLabelsIn, labelsInChoices, "the %s of the pictures give no labels", source))
	}
	// Beside labelled data, an unlabelled picture is an illustration, unless it is in a test folder.
	var strays []string
	folders = slices.DeleteFunc(folders, func(folder pictureFolder) bool {
		stray := folder.files[0].label == "" && (labelled || o.samples > 0) && roleOf(path.Base(folder.name)) != testRole
		for i := 0; stray && i < len(folder.files); i++ {
			strays = append(strays, folder.files[i].name)
		}
		return stray
	})
	if strays != nil {
		o.note("Skipped, as pictures of no class: %s.", someOf(strays))
	}
	for _, folder := range folders {
		restoreOrder(folder.files)
	}
	if len(folders) > 0 {
		words := map[string]string{labelsInFolders: "a folder for each class", labelsInNames: "label at the start of each file's name", labelsInNothing: "pictures without labels"}
		o.find(folders[0].name, settingLabelsIn, source, words[source])
	}
	return folders, nil
}

// setAsideLabelFiles keeps a file of labels from being paired with pictures by position, since files have no order of their own.
func (o *opening) setAsideLabelFiles(folders []pictureFolder) error {
	if o.samples > 0 {
		return nil // they go with a table
	}
	labelled := slices.ContainsFunc(folders, func(folder pictureFolder) bool { return folder.files[0].label != "" })
	for _, p := range o.parts {
		if !labelled && o.correction(settingLabelsIn) == "" {
			return inFile(p.name, ask(settingLabelsIn, []string{labelsInNothing},
				"picture files cannot take their labels from a list; sort them into a folder for each class, or open them without labels"))
		}
		o.note("%s was skipped, as picture files do not take their labels from a list.", p.name)
	}
	o.parts = nil
	return nil
}

// restoreOrder follows names that number the pictures across all classes, as in 5/0.png, 0/1.png, 4/2.png.
func restoreOrder(files []*pictureFile) {
	names := map[string]bool{}
	for _, file := range files {
		names[path.Base(file.name)] = true
	}
	if len(names) == len(files) {
		slices.SortFunc(files, func(a, b *pictureFile) int { return compareNaturally(path.Base(a.name), path.Base(b.name)) })
	}
}

// findClassFolders returns the folders that could be classes: those with siblings, and those with a short number for a name.
func findClassFolders(files []*pictureFile) map[string]bool {
	candidates, siblings := map[string]bool{}, map[string]int{}
	for _, file := range files {
		folder := path.Dir(file.name)
		if !candidates[folder] && folder != "." && roleOf(path.Base(folder)) == noRole && !slices.Contains([]string{".zip", ".tar", ".gz", ".tgz", ".bz2"}, strings.ToLower(path.Ext(folder))) {
			candidates[folder] = true
			siblings[path.Dir(folder)]++
		}
	}
	classes := map[string]bool{}
	for folder := range candidates {
		if name := path.Base(folder); siblings[path.Dir(folder)] > 1 || likeLabel(name) && classRank(name) != nameRank {
			classes[name] = true
		}
	}
	for folder := range candidates {
		candidates[folder] = classes[path.Base(folder)]
	}
	return candidates
}

// likeLabel reports whether a name is one character or a number below 100.
func likeLabel(name string) bool {
	stem, number := splitNumber(name)
	return utf8.RuneCountInString(name) == 1 || stem == "" && len(number) == 2
}

// namePrefix returns the 7 of 7_123.png, and nothing for 123.png.
func namePrefix(name string) string {
	name = path.Base(name)
	name = strings.TrimSuffix(name, path.Ext(name))
	return name[:max(0, strings.IndexAny(name, "_-. "))]
}

// labelSource returns "" if both folders and names could hold the labels.
func labelSource(files []*pictureFile, classFolders map[string]bool) string {
	prefixes, stems := map[string]bool{}, map[string]bool{}
	inFolders, prefixed, agreeing, foldersLikeLabels := 0, 0, true, true
	prefixIn := map[string]string{}
	for _, file := range files {
		folder, prefix := path.Dir(file.name), namePrefix(file.name)
		if likeLabel(prefix) {
			prefixes[prefix] = true
			prefixed++
		}
		if classFolders[folder] {
			inFolders++
			stem, _ := splitNumber(path.Base(folder))
			stems[strings.ToLower(strings.TrimRight(stem, "_- "))] = true
			foldersLikeLabels = foldersLikeLabels && likeLabel(path.Base(folder))
			prefixIn[folder] = cmp.Or(prefixIn[folder], prefix)
			agreeing = agreeing && prefixIn[folder] == prefix
		}
	}
	// A prefix that seldom repeats is a serial number. Ten may be the digits, once each.
	inNames := 2*prefixed > len(files) && len(prefixes) > 1 && len(prefixes) <= max(10, prefixed/2)
	numbered := len(stems) == 1
	switch {
	case inFolders == 0 && inNames:
		return labelsInNames
	case inFolders == 0:
		return labelsInNothing
	case !inNames || agreeing || foldersLikeLabels || numbered && (stems[""] || stems["class"] || stems["digit"] || stems["label"]):
		return labelsInFolders
	case numbered: // w01, w02 and so on are writers
		return labelsInNames
	}
	return ""
}
