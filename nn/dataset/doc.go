// Package dataset holds labelled grey images as bytes. It reads them from
// files, and splits, joins and augments them.
//
// Start with [ReadFile], which gives a [Set] that package nn can train on. [Open] takes several
// files, says how it understood them, and accepts corrections. Both tell a format by its content:
// CSV, IDX, MATLAB, NumPy, pen strokes and folders of pictures, also inside archives.
// For pictures, a program must import nn/photo/picturefile too.
//
// # Reading the source
//
// A file's name begins with its part in the work:
//
//	set      samples in memory: classes, splits, overlap
//	augment  random variations of a picture, for training
//	open     one call of Open, from files to a finished Set
//	format   one kind of file each, read into tables of numbers and lists of labels
//	array    which arrays of a MATLAB or NumPy file are the pictures and the labels
//	table    from a table of any format to pictures: the label column, the scale, the size
//
// A new format is a file like format_idx.go, and a line in format.go.
//
// It may import nn/ink and its own internal packages, and nothing else of Inkling.
package dataset
