package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEvalReadsStrokesAsThePadDoes(t *testing.T) {
	const drawings = `{"label": "07", "strokes": [[[0,0],[60,0],[22,100]], [[400,400]]]}
{"label": 1, "strokes": [[[0,0],[0,100]], [[50,0],[50,100]]]}
{"label": 7, "strokes": [[[0,0],[60,0],[22,100]], [[14,52],[62,50]]]}
`
	starter, err := filepath.Abs("../../static/starter.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"starter": contentOf(starter), "pen": drawings, "dot": `{"label": 0, "strokes": [[[1,1]]]}`} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, "eval --data pen", fields{"samples": 3, "correct": 2, "wrongly_split": 1, "not_sure": 0})
	expect(t, "eval --data pen --data dot", fields{"samples": 4, "not_sure": 1, "set": "pen + dot"})
}
