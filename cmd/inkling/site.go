package main

import "github.com/inkling/inkling/internal/publish"

type siteCommand struct {
	Dir   string  `arg:"" help:"Folder to write into. Other files in it are left alone."`
	Model *string `placeholder:"MODEL" help:"Model file, or Nielsen's JSON, that answers on the site in place of the starter model."`
	Title string  `placeholder:"TEXT" help:"Title of the site. The default is Inkling."`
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
	files, err := publish.Read(site)
	if err == nil && (c.Model != nil || c.Title != "") {
		files, err = c.remake(env, files)
	}
	if err != nil {
		return err
	}
	if err := publish.WriteFolder(c.Dir, files); err != nil {
		return err
	}
	return c.report(env, siteResult{c.Dir})
}

func (c *siteCommand) remake(env *environment, files publish.Files) (publish.Files, error) {
	model, err := loadModel(env, c.Model)
	if err != nil {
		return nil, err
	}
	site, err := files.Description()
	if err != nil {
		return nil, err
	}
	if c.Model != nil {
		env.note("%s", model.Reveals())
	}
	return publish.Remake(site, files.Open, model, c.Title)
}
