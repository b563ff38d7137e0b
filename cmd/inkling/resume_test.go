package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

// afterLooks is a context that is interrupted once it has been looked at so often.
type afterLooks struct {
	context.Context
	looks int
}

func (a *afterLooks) Err() error {
	if a.looks--; a.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedRunResumesToTheSameModel(t *testing.T) {
	inFolderWithData(t)
	train := "train --data both.csv " + smallRecipe
	whole := expect(t, train+" --out whole", nil)
	interrupt := func(command, want string) {
		t.Helper()
		if err := run(&afterLooks{t.Context(), 2}, testEnvironment(io.Discard), strings.Fields(command)); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%s: got %v, want %s", command, err, want)
		}
	}
	interrupt(train+" --out model --seed 5", "saved to model.checkpoint;")
	other := contentOf("model.checkpoint")
	interrupt(train+" --out model", "saved to model.checkpoint2;")
	interrupt(train+" --out model --resume", "saved to model.checkpoint2;")
	interrupt(train+" --out model --resume=model.checkpoint --seed 6", "has seed=5")
	interrupt("train --data pen.jsonl --resume model.checkpoint", "trained on both.csv")
	interrupt(train+" --resume", "there is no inkling.checkpoint")
	interrupt(train+" --resume whole", "a finished model")
	interrupt("eval --model model.checkpoint", "--resume")

	expect(t, "train --resume --data both.csv --out model", fields{"fingerprint": whole["fingerprint"]})
	if contentOf("model") != contentOf("whole") || contentOf("model.checkpoint2") != "" || contentOf("model.checkpoint") != other {
		t.Error("the model differs, its checkpoint is still there, or another run's was touched")
	}
}
