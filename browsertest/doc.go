// Package browsertest uses the built site in Chromium, as a visitor does. Its tests need the build tag "browser":
//
//	go run ./internal/cmd/bundle && go test -tags browser ./browsertest
package browsertest
