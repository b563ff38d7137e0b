package main

import "github.com/inkling/inkling/internal/server"

type siteCommand struct {
	Dir string `arg:"" help:"Folder to write into. Other files in it are left alone."`
	outputFlags
}

type siteResult struct {
	Dir string `json:"dir"`
}

func (r siteResult) String() string { return "Wrote the site to " + r.Dir }

func (c *siteCommand) Run(env *environment) error {
	site, err := env.site()
	if err != nil {
		return err
	}
	if err := server.WriteFolder(c.Dir, site); err != nil {
		return err
	}
	return c.report(env, siteResult{c.Dir})
}
