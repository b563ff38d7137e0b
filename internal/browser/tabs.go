package browser

import "github.com/chromedp/chromedp"

// NewTab opens another tab in the same profile. Closing it leaves the browser open.
func (t *Tab) NewTab() *Tab {
	ctx, stop := chromedp.NewContext(t.ctx)
	other := &Tab{ctx: ctx, fatal: t.fatal, stop: stop}
	other.must(chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)))
	other.record()
	return other
}
