package state

import (
	"maps"
	"slices"
)

// questions are those put to the worker and not yet answered.
type questions struct {
	asked   int
	waiting map[int]func(reply, payload []byte, err error)
}

// Ask puts a question about the data to the worker. Answer is called once, among the page's
// other events, with the reply as JSON and any bytes that came with it, or with an error.
func (p *Page) Ask(topic string, question any, payload []byte, answer func(reply, payload []byte, err error)) {
	p.askAbout(nil, topic, question, payload, answer)
}

// askAbout is Ask with some of the visitor's files.
func (p *Page) askAbout(drop any, topic string, question any, payload []byte, answer func(reply, payload []byte, err error)) {
	q := &p.questions
	if q.waiting == nil {
		q.waiting = map[int]func(reply, payload []byte, err error){}
	}
	q.asked++
	q.waiting[q.asked] = answer
	if err := p.trainer.Ask(q.asked, topic, question, payload, drop); err != nil {
		p.Answered(q.asked, nil, nil, err)
	}
}

// Answered passes on the worker's answer to a question.
func (p *Page) Answered(id int, reply, payload []byte, err error) {
	p.questions.settle(id, reply, payload, err)
}

func (q *questions) settle(id int, reply, payload []byte, err error) {
	if answer, ok := q.waiting[id]; ok {
		delete(q.waiting, id)
		answer(reply, payload, err)
	}
}

func (q *questions) abandon(cause error) {
	for _, id := range slices.Sorted(maps.Keys(q.waiting)) {
		q.settle(id, nil, nil, cause)
	}
}
