package browser

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// preferences have Firefox listen for its driver on a free port, and reach nothing but 127.0.0.1.
const preferences = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("extensions.update.enabled", false);
`

// Firefox is the one tab of a Firefox with a new profile. It is driven over
// Marionette, which is built in and so needs no second program.
type Firefox struct {
	process *exec.Cmd
	line    net.Conn
	replies *bufio.Reader
	fatal   func(...any)
}

// StartFirefox opens a browser that keeps its profile in an empty folder. Whenever
// anything fails, the browser is closed and fatal, which must not return, is called.
func StartFirefox(profile string, fatal func(...any)) *Firefox {
	esr, _ := exec.LookPath("firefox-esr")
	program := cmp.Or(os.Getenv("FIREFOX"), esr, "firefox")
	f := &Firefox{fatal: fatal, process: exec.CommandContext(context.Background(), program, "--headless", "--marionette", "--no-remote", "--profile", profile)}
	f.process.Env = append(os.Environ(), "HOME="+profile)
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	f.must(f.process.Start())
	var port []byte
	var err error
	for began := time.Now(); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if port, err = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); time.Since(began) > Patience {
			f.must(err)
		}
	}
	f.line, err = new(net.Dialer).DialContext(context.Background(), "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	f.must(err)
	f.replies = bufio.NewReader(f.line)
	f.must(f.receive(new(any))) // its greeting
	f.Call("NewSession", object{"timeouts": object{"script": Patience.Milliseconds()}}, nil)
	f.Call("SetWindowRect", object{"width": 1280, "height": 900}, nil)
	return f
}

type object = map[string]any

// Close ends the browser.
func (f *Firefox) Close() {
	if f.process.Process == nil || f.process.ProcessState != nil {
		return
	}
	if f.line != nil { // one that is killed instead leaves children that still write to the profile
		defer func() { _ = f.line.Close() }()
		_ = f.send("Marionette:Quit", object{})
	}
	defer time.AfterFunc(20*time.Second, func() { _ = f.process.Process.Kill() }).Stop()
	_ = f.process.Wait()
}

func (f *Firefox) must(err error) {
	if err != nil {
		f.Close()
		f.fatal("Firefox: ", err)
	}
}

// A message is its length, a colon, and JSON.
func (f *Firefox) send(command string, parameters object) error {
	message, err := json.Marshal([]any{0, 1, command, parameters})
	if err == nil {
		_, err = fmt.Fprintf(f.line, "%d:%s", len(message), message)
	}
	return err
}

func (f *Firefox) receive(into any) error {
	if err := f.line.SetDeadline(time.Now().Add(Patience)); err != nil {
		return err
	}
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return err
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(f.replies, message); err != nil {
		return err
	}
	return json.Unmarshal(message, into)
}

// Call sends a WebDriver command, and decodes its value into result unless that is nil.
func (f *Firefox) Call(command string, parameters map[string]any, result any) {
	f.must(f.send("WebDriver:"+command, parameters))
	var failure struct{ Error, Message string }
	f.must(f.receive(&[]any{nil, nil, &failure, &struct{ Value any }{result}}))
	if failure.Error != "" {
		f.must(fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message))
	}
}

// Eval returns the value, as text, of a JavaScript expression or of the promise that it gives.
func (f *Firefox) Eval(expression string) (value string) {
	f.Call("ExecuteScript", object{"script": "return Promise.resolve((" + expression + ")).then(String)", "args": []any{}}, &value)
	return value
}

// Wait returns once a JavaScript condition holds.
func (f *Firefox) Wait(condition string) {
	if seen := f.Eval(waiting(condition)); seen != "" {
		f.must(fmt.Errorf("waited in vain for %s; %s", condition, seen))
	}
}

// Open loads the page, and waits until the pad works.
func (f *Firefox) Open(url string) {
	f.Call("Navigate", object{"url": url}, nil)
	f.Wait(padWorks)
}

// Click presses the element with a test id, once it is enabled.
func (f *Firefox) Click(id string) {
	f.Wait(fmt.Sprintf("%s && !%[1]s.disabled", Element(id)))
	var element map[string]string // its one key is a constant of WebDriver
	f.Call("FindElement", object{"using": "css selector", "value": "[data-testid=" + id + "]"}, &element)
	for _, reference := range element {
		f.Call("ElementClick", object{"id": reference}, nil)
	}
}

// Train presses Train, and waits until that run is done.
func (f *Firefox) Train() {
	f.Eval(fmt.Sprintf(watchStatus, Element("status")))
	f.Click("train")
	f.Wait("window.statusChanged && " + Element("status") + `.dataset.state == "done"`)
}

// Draw makes one stroke on the pad with the mouse.
func (f *Firefox) Draw(stroke []Point) {
	var pad box
	f.must(json.Unmarshal([]byte(f.Eval("JSON.stringify("+Element("pad")+".getBoundingClientRect())")), &pad))
	var actions []object
	for i, at := range stroke {
		actions = append(actions, object{"type": "pointerMove", "x": int(pad.X + at.X*pad.Width), "y": int(pad.Y + at.Y*pad.Height)})
		if i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	actions = append(actions, object{"type": "pointerUp", "button": 0})
	f.Call("PerformActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}}, nil)
}
