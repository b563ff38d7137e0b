// Package message defines what the page and a training worker say to each other.
// A message travels as a JSON header and an optional block of bytes. It may import nn, app/source and app/store.
package message

import (
	"encoding/json"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// Site names the files of one build, relative to the page. The bundle builder writes it into index.html.
type Site struct {
	// Build is a hash of the programs. Publishing does not change it.
	Build   string `json:"build"`
	Starter string `json:"starter"`
	Worker  string `json:"worker"`
	MNIST   Source `json:"mnist"`

	Title     string `json:"title,omitempty"`     // the publisher's
	Published bool   `json:"published,omitempty"` // the starter is the publisher's model

	Script   string   `json:"script"`
	Style    string   `json:"style"`
	Programs []string `json:"programs"`
	Icons    Icons    `json:"icons"`
}

// Icons are the site's icon as SVG, and as PNG for an installed app.
type Icons struct {
	Vector string `json:"vector"`
	Small  string `json:"small"`  // 192 pixels
	Large  string `json:"large"`  // 512 pixels
	Square string `json:"square"` // 512 pixels, for systems that cut their own shape from it
}

// Publication is the question of the topic "publish", whose payload is a model file.
type Publication struct {
	Site  Site   `json:"site"`
	Title string `json:"title"`
}

// Source is a data set that a worker can fetch.
type Source struct {
	Train File `json:"train"`
	Test  File `json:"test"`
	// DownloadBytes is the size of both files on the wire.
	DownloadBytes int `json:"downloadBytes"`
}

// File is a gzipped CSV file, with what it must contain to count as whole.
type File struct {
	Name      string `json:"name"`
	URL       string `json:"url"` // holds the content hash
	Samples   int    `json:"samples"`
	TextBytes int    `json:"textBytes"`
}

// Command says what a Request asks for.
type Command string

// The commands of a worker.
const (
	Load   Command = "load"   // make Change to the data
	Cancel Command = "cancel" // give up that change
	Start  Command = "start"
	Pause  Command = "pause"
	Resume Command = "resume"
	Stop   Command = "stop"
	// Weights are sent during a run only between Watch and Unwatch, as copying them costs training time.
	Watch   Command = "watch"
	Unwatch Command = "unwatch"
	SetRate Command = "set-rate"
	Queue   Command = "queue" // train Jobs in turn, until Stop
	Ask     Command = "ask"   // answered by an event of kind Answer

	// These go from the worker to its helper, each with a Line.
	Borrow Command = "borrow" // take a copy of Data
	Follow Command = "follow" // take half of each step of Recipe
	Work   Command = "work"   // train Recipe alone, and send its events down the line
)

// Request goes from the page to a worker.
type Request struct {
	Command Command        `json:"command"`
	Source  *Source        `json:"source,omitempty"`
	Change  *source.Change `json:"change,omitempty"`
	Turn    int            `json:"turn,omitempty"`  // the page's number for the change
	Drops   map[int]any    `json:"-"`               // the browser's files, by the number of the drop or of the question
	Fresh   bool           `json:"fresh,omitempty"` // load past the HTTP cache, which may hold a damaged file
	Run     int            `json:"run,omitempty"`   // the page's number for the run to start
	Recipe  *recipe.Recipe `json:"recipe,omitempty"`
	Ticket  store.Ticket   `json:"ticket,omitzero"`
	Data    *recipe.Data   `json:"data,omitempty"`    // without pixels and labels
	Samples []int          `json:"samples,omitempty"` // in its training and test sets
	Line    Line           `json:"-"`

	Rate     float64   `json:"rate,omitempty"`
	Question *Question `json:"question,omitempty"`
	Payload  []byte    `json:"-"` // goes with a question; for Follow, the checkpoint to go on from

	Jobs       []Job `json:"jobs,omitempty"`
	SideBySide bool  `json:"sideBySide,omitempty"` // two jobs at a time, which ends sooner and makes each slower
}

// Job is a run that waits its turn.
type Job struct {
	Run    int           `json:"run"`
	Recipe recipe.Recipe `json:"recipe"`
	Ticket store.Ticket  `json:"ticket,omitzero"`
}

// Question is something that the page wants to know about the data.
type Question struct {
	ID    int             `json:"id"`
	Topic string          `json:"topic"`
	Body  json.RawMessage `json:"body"`
}

// Line is a private connection between two workers.
type Line interface {
	nn.Partner
	// Swap is an exchange in which neither end knows how much the other will send.
	Swap(mine []byte) (theirs []byte, err error)
	Close()
}

// Kind says what an Event reports.
type Kind string

// The kinds of event. The worker's loader script sends Crashed, the Go program the rest.
const (
	Loading    Kind = "loading"
	Loaded     Kind = "loaded"
	LoadFailed Kind = "load-failed"
	Training   Kind = "training"
	Paused     Kind = "paused"
	Stopped    Kind = "stopped"
	Done       Kind = "done"
	Failed     Kind = "failed"
	Crashed    Kind = "crashed"
	Holding    Kind = "holding" // the worker holds Lock for as long as it lives
	Answering  Kind = "answering"
	Answer     Kind = "answer"
)

// Event goes from a worker to the page.
type Event struct {
	Kind     Kind              `json:"kind"`
	Fraction float64           `json:"fraction,omitempty"` // of the data while loading, or of an answer
	Turn     int               `json:"turn,omitempty"`
	Loaded   *source.Loaded    `json:"loaded,omitempty"`
	Refusal  *source.Refusal   `json:"refusal,omitempty"`
	Run      int               `json:"run,omitempty"`
	Progress *recipe.Progress  `json:"progress,omitempty"` // its lists hold what is new since the last event
	Error    string            `json:"error,omitempty"`
	Recipe   *recipe.Recipe    `json:"recipe,omitempty"` // when a change of rate has been recorded in it
	Kept     store.Checkpoints `json:"kept,omitzero"`
	Lock     string            `json:"lock,omitempty"`
	Question int               `json:"question,omitempty"`
	Reply    json.RawMessage   `json:"reply,omitempty"`
	Payload  []byte            `json:"-"` // a model file with the latest weights, the bytes of an answer, or nil
}
