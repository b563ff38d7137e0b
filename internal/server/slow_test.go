package server

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

// socketBuffer is small, or the operating system would take in a whole file for a client that reads nothing.
const socketBuffer = 64 << 10

type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return connection, connection.(*net.TCPConn).SetWriteBuffer(socketBuffer)
}

// beginDownload asks for the page, and reads no further than the start of the answer.
func beginDownload(t *testing.T, address string) io.Reader {
	t.Helper()
	connection, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	_, err = io.WriteString(connection, "GET / HTTP/1.1\r\nHost: test\r\nAccept-Encoding: gzip\r\n\r\n")
	response, readErr := http.ReadResponse(bufio.NewReader(connection), nil)
	if err := errors.Join(err, readErr, connection.(*net.TCPConn).SetReadBuffer(socketBuffer)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = connection.Close(), response.Body.Close() })
	body, err := gzip.NewReader(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func liveBytes() int64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc + memory.StackInuse)
}

func TestSlowClientsHoldUpNobodyAndCostLittle(t *testing.T) {
	const clients, bytesEach = 200, 2 << 20
	page := make([]byte, 4*bytesEach)
	_, _ = rand.NewChaCha8([32]byte{}).Read(page) // noise stays large when compressed
	files, err := Handler(fstest.MapFS{indexName: {Data: page}})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var sending atomic.Int64
	go func() {
		_ = Serve(t.Context(), smallBuffers{listener}, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			sending.Add(1)
			defer sending.Add(-1)
			files.ServeHTTP(w, r)
		}))
	}()
	finish := func(who string, body io.Reader) {
		if got, err := io.ReadAll(body); err != nil || !bytes.Equal(got, page) {
			t.Errorf("the %s client got %d of %d bytes: %v", who, len(got), len(page), err)
		}
	}

	before := liveBytes()
	slow := make([]io.Reader, clients)
	for i := range slow {
		slow[i] = beginDownload(t, listener.Addr().String())
	}
	finish("fast", beginDownload(t, listener.Addr().String()))
	each := (liveBytes() - before) / clients
	t.Logf("%d kB for each slow client", each>>10)
	if held := sending.Load(); held < clients || each > bytesEach {
		t.Errorf("%d of %d downloads are held, at %d bytes each", held, clients, each)
	}
	finish("slow", slow[0])
}
