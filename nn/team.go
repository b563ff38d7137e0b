package nn

import (
	"runtime"
	"sync/atomic"
)

// SetThreads limits how many cores the network uses; 0 means all of them.
// It changes the speed, and never the result.
func (n *Network) SetThreads(limit int) { n.threadLimit = limit }

// threadsFor is how many threads can share a batch to any gain.
func (n *Network) threadsFor(batch int) int {
	const leastMultiplies = 1 << 20 // below this, passing data between cores costs more than it saves
	threads := min(runtime.GOMAXPROCS(0), batch/groupSize, batch*n.plan.effort()/leastMultiplies)
	if n.threadLimit > 0 {
		threads = min(threads, n.threadLimit)
	}
	for threads > 1 && n.plan.workingMemory(batch, threads) > MaxWorkingMemory {
		threads--
	}
	return max(threads, 1)
}

// A team runs the parts of a job at once. Jobs take microseconds, less than
// waking a goroutine does, so its helpers spin between them, and leave when
// none comes. There is nothing to close.
type team struct {
	job     func(part)
	parts   int
	helpers []*helper
}

type helper struct {
	state atomic.Int32
	_     [60]byte // a cache line each
}

const (
	gone = iota
	idle
	offered
	busy
)

func (t *team) run(parts int, job func(part)) {
	if parts == 1 {
		job(part{0, 1})
		return
	}
	for len(t.helpers) < parts-1 {
		t.helpers = append(t.helpers, new(helper))
	}
	t.job, t.parts = job, parts
	helpers := t.helpers[:parts-1]
	for i, h := range helpers {
		if h.state.Swap(offered) == gone {
			go t.serve(h, i+1)
		}
	}
	job(part{0, parts})
	for i, h := range helpers {
		if h.state.CompareAndSwap(offered, idle) { // it has not started, as on a busy machine
			job(part{i + 1, parts})
		}
	}
	for _, h := range helpers {
		for spins := 0; h.state.Load() == busy; spins++ {
			pause(spins)
		}
	}
}

func (t *team) serve(h *helper, index int) {
	const patience = 1 << 20
	for spins := 0; spins < patience || !h.state.CompareAndSwap(idle, gone); spins++ {
		if h.state.Load() == offered && h.state.CompareAndSwap(offered, busy) {
			t.job(part{index, t.parts})
			h.state.Store(idle)
			spins = 0
		}
		pause(spins)
	}
}

// pause now and then lets other goroutines have the core.
func pause(spins int) {
	if spins&0x3fff == 0x3fff {
		runtime.Gosched()
	}
}
