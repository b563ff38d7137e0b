package reloop

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.Command(name, args...)
	command.Env = env
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func hasSwitch(module []byte, function string) bool {
	sections := readSections(module)
	find := func(id byte) []byte {
		return sections[slices.IndexFunc(sections, func(s section) bool { return s.id == id && (id != customSection || s.isNames()) })].content
	}
	names, code := readNames(find(customSection)), &reader{find(codeSection)}
	for _, name := range names[len(names)-code.number():] {
		if body := code.sized(); name == function {
			_, instructions := splitBody(body)
			return slices.ContainsFunc(instructions, func(in instruction) bool { return in.op == brTable })
		}
	}
	panic("no function " + function)
}

// Every function that can be rewritten is, the runtime's too, and the program must print what it does natively.
func TestARewrittenProgramRunsTheSame(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node.js is needed to run wasm")
	}
	binary := filepath.Join(t.TempDir(), "loops.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", binary, "./testdata/loops")
	module, err := os.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	everything := func(string) bool { return true }
	rewritten, err := Rewrite(module, everything, true)
	if err != nil {
		t.Fatal(err)
	}
	for function, want := range map[string]bool{"nested": false, "floats": false, "roomy": false, "tangled": true, "main": true} {
		if got := hasSwitch(rewritten, "main."+function); got != want {
			t.Errorf("%s still has its switch: %v, want %v", function, got, want)
		}
	}
	if err := os.WriteFile(binary, rewritten, 0o644); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(output(t, nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	if got, want := output(t, []string{}, "node", runner, binary), output(t, nil, "go", "run", "./testdata/loops"); got != want {
		t.Errorf("printed\n%s\nwant\n%s", got, want)
	}

	nameless, _ := Rewrite(module, everything, false)
	for what, bad := range map[string][]byte{"no names": nameless, "cut off": module[:len(module)/2], "not wasm": bytes.Repeat([]byte{1}, 9)} {
		if _, err := Rewrite(bad, everything, true); err == nil {
			t.Errorf("%s: no error", what)
		}
	}
}
