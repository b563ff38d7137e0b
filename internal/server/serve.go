package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"time"
)

// Listen opens a TCP address, with an error that says what to do if it is taken.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	const windowsAddressInUse = syscall.Errno(10048)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, fmt.Errorf("the address %s is already in use; stop the program that has it, or choose another port with --addr", address)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: %w", address, cmp.Or(errors.Unwrap(err), err))
	}
	return listener, nil
}

// Serve answers requests until ctx ends, and then closes the listener.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   15 * time.Minute, // the data set, to a whole class on one access point
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 1 << 16,
	}
	// A download that is cut off can be retried, so there is nothing to wait for.
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
