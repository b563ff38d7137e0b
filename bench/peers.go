package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"sync"
)

func inPeers(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = "bench/peers", os.Stderr
	return command
}

var installPeers = sync.OnceFunc(func() {
	if inPeers("npm", "ls", "--silent").Run() != nil {
		log.Print("Installing the peers with npm.")
		check(inPeers("npm", "install", "--no-audit", "--no-fund").Run())
	}
})

// fastestPeer runs the peers on a workload. One that fails is fatal, as it might have been the fastest.
func (b *bench) fastestPeer(workload string) measurement {
	installPeers()
	args := []string{"bench.mjs", "--workload", workload, "--seconds", fmt.Sprint(b.Seconds)}
	for _, peer := range b.Peer {
		args = append(args, "--peer", peer)
	}
	lines, err := inPeers("node", args...).Output()
	var fastest measurement
	for line := range bytes.Lines(lines) {
		var m measurement
		check(json.Unmarshal(line, &m))
		if m.Status != "ok" {
			log.Printf("%s, %s: %s: %s", workload, m.Peer, m.Status, m.Error)
			continue
		}
		log.Printf("%s, %s: %v", workload, m.Peer, m)
		if m.perSecond() > fastest.perSecond() {
			fastest = m
		}
	}
	if err != nil || fastest.Peer == "" {
		log.Fatalf("The peers did not all run %s: %v", workload, err)
	}
	return fastest
}
