package main

import (
	"context"
	"net"

	"github.com/inkling/inkling/internal/server"
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8000" help:"Address to listen on. 0.0.0.0:8000 lets other computers in; port 0 picks a free port."`
	outputFlags
}

type serveResult struct {
	URL string `json:"url"`
}

func (r serveResult) String() string { return "Inkling is at " + r.URL }

func (c *serveCommand) Run(ctx context.Context, env *environment) error {
	site, err := env.site()
	if err != nil {
		return err
	}
	handler, err := server.Handler(site)
	if err != nil {
		return err
	}
	listener, err := env.listen(ctx, c.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	ctx, release := env.catchInterrupt(ctx)
	defer release()
	host, port, err := net.SplitHostPort(listener.Addr().String())
	if err != nil {
		return err
	}
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost" // browsers refuse 0.0.0.0
		env.note("Other computers can open it too, on port %s of this one.", port)
	}
	if err := c.report(env, serveResult{"http://" + net.JoinHostPort(host, port) + "/"}); err != nil {
		return err
	}
	env.note("Press Ctrl-C to stop.")
	return server.Serve(ctx, listener, handler)
}
