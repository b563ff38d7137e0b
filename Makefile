# Any Go from 1.21 on fetches this toolchain by itself. The kernels need its SIMD support.
export GOTOOLCHAIN := go1.27.3
export GOEXPERIMENT := simd

LINT_VERSION := v2.15.0
LINT := build/golangci-lint-$(LINT_VERSION)/golangci-lint
AXE_VERSION := 4.14.1
AXE := build/axe-core-$(AXE_VERSION)/node_modules/axe-core/axe.min.js
# The version comes from git, unless the command line names one: make dist VERSION=v1.0.0.
VERSION := $(shell test -e .git && git describe --tags --always --dirty 2>/dev/null)
WASM := GOOS=js GOARCH=wasm
WASM_PACKAGES := ./nn/... ./app/... ./wasm/...
RACE_PACKAGES := ./nn/svm ./wasm/trainer ./wasm/client ./cmd/inkling ./internal/server

# $(call need,PROGRAMS,ADVICE) stops unless one of the programs is on the PATH.
need = @for program in $(1); do command -v "$$program" >/dev/null && exit 0; done; echo "$(2)" >&2; exit 1

.PHONY: run build install dist test test-native test-wasm test-browser test-race test-arm64 test-no-avx2 lint bench interop starter clean need-go need-node need-browser need-firefox screenshots
.NOTPARALLEL:

# Build everything and serve it. ADDR=127.0.0.1:8080 picks another address.
run: build
	bin/inkling serve $(if $(ADDR),--addr $(ADDR))

# Write bin/inkling, one file that holds the site and the data.
build: need-go
	go run ./internal/cmd/bundle
	go build -ldflags "-X main.release=$(VERSION)" -o bin/inkling ./cmd/inkling

# Copy the program to PREFIX/bin, or to where `go install` would put it.
BINDIR = $(if $(PREFIX),$(patsubst ~%,$(HOME)%,$(PREFIX))/bin,$(or $(shell go env GOBIN),$(shell go env GOPATH | cut -d: -f1)/bin))

install: build
	mkdir -p "$(DESTDIR)$(BINDIR)"
	install -m 755 bin/inkling "$(DESTDIR)$(BINDIR)/inkling"
	@echo "Installed $(DESTDIR)$(BINDIR)/inkling"
	@case "$(DESTDIR):$$PATH:" in [!:]* | *":$(BINDIR):"*) ;; *) echo "That folder is not on your PATH." ;; esac

# Write an archive for each system and processor into dist/.
dist: build
	go run ./internal/cmd/dist "$(or $(VERSION),devel)"

test: need-node need-browser need-firefox $(AXE) test-native test-wasm test-browser

test-native: build
	go test ./...

# The wasm kernels are the ones that visitors run. Go's wasm has room for only
# a few kB of environment, so the tests start with a clean one.
test-wasm: need-go need-node
	$(WASM) go test -exec "env -i 'PATH=$$(dirname "$$(command -v node)"):/usr/bin:/bin' bash '$$(go env GOROOT)/lib/wasm/go_js_wasm_exec'" ./nn/...

test-browser: need-browser need-firefox $(AXE) build
	go test -tags browser -count 1 -timeout 20m ./browsertest/...

# An emulator or the race detector would spend many minutes on the tests at full size.
SLOWED := -short -timeout 30m -skip 'BenchmarkWorkloads|BuiltInMNIST|TheManual'

# The packages that start goroutines. The race detector needs a C compiler.
# Checking the kernels' pointers is very slow, so only the first, shorter run does it.
test-race: need-go
	go test -race $(SLOWED) -run 'Threads|Partner' ./nn ./nn/recipe
	go test -race -gcflags=./nn/...=-d=checkptr=0 $(SLOWED) $(RACE_PACKAGES)

test-arm64: need-go
	$(call need,qemu-aarch64,qemu-aarch64 is missing: install qemu-user)
	GOOS=linux GOARCH=arm64 go test $(SLOWED) -exec qemu-aarch64 ./nn ./nn/internal/kernel

# A processor from before AVX must fall back to the scalar kernels, and still learn.
NEHALEM := qemu-x86_64 -cpu Nehalem build/inkling-amd64

test-no-avx2: build
	$(call need,qemu-x86_64,qemu-x86_64 is missing: install qemu-user)
	GOOS=linux GOARCH=amd64 go build -o build/inkling-amd64 ./cmd/inkling
	$(NEHALEM) train --preset plain --layers 16 --samples 5000 --epochs 2 --json | grep '"test_accuracy":0\.[89].*"kernel":"scalar"'

# Picture every view into build/screenshots, and renew the README's picture.
screenshots: need-browser $(AXE) build
	mkdir -p build/screenshots
	go test -tags browser -count 1 ./browsertest -run Tour -screenshots "$(CURDIR)/build/screenshots"
	cp build/screenshots/trained-laptop-light.png docs/screenshot.png

$(AXE):
	$(call need,npm,npm is missing: install it to fetch axe-core for the accessibility test)
	rm -rf build/axe-core-*
	npm install --prefix build/axe-core-$(AXE_VERSION) --no-save --no-package-lock --ignore-scripts --no-audit --no-fund axe-core@$(AXE_VERSION)

lint: $(LINT)
	go vet -tags browser ./...
	$(WASM) go vet $(WASM_PACKAGES)
	$(LINT) run ./...
	$(WASM) $(LINT) run $(WASM_PACKAGES)

$(LINT): | need-go
	GOBIN="$(CURDIR)/$(@D)" GOEXPERIMENT= go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

bench: need-browser build
	go run ./bench $(BENCH_FLAGS)

# Have ONNX Runtime, NumPy and safetensors repeat our predictions from exported models.
# PYTHON names an interpreter that has the packages; without it, they are installed under build/.
INTEROP_PACKAGES := numpy onnx onnxruntime safetensors
INTEROP_ENV := build/interop-python

interop: need-go $(if $(PYTHON),,$(INTEROP_ENV)/installed)
	rm -rf build/interop && mkdir -p build/interop
	go run ./interop build/interop
	$(or $(PYTHON),$(INTEROP_ENV)/bin/python) -B interop/check.py build/interop

$(INTEROP_ENV)/installed:
	$(call need,micromamba python3,Python is missing: install Python 3 or micromamba)
	rm -rf $(@D)
	if command -v micromamba >/dev/null; then micromamba create -qy -p "$(CURDIR)/$(@D)" -c conda-forge $(INTEROP_PACKAGES); \
	else python3 -m venv $(@D) && $(@D)/bin/pip install -q $(INTEROP_PACKAGES); fi
	touch $@

# Retrain the model that answers before the visitor has trained one. The strokes go in
# three times, as there are few of them and they are what the pad produces.
starter:
	@test -f "$(STROKES)" || { echo "Name a stroke file: make starter STROKES=FILE" >&2; exit 1; }
	$(MAKE) build
	bin/inkling train $$(cat static/starter.flags) --data mnist $(foreach copy,1 2 3,--data "$(STROKES)") --out static/starter.safetensors
	$(MAKE) build

clean:
	rm -rf bin build dist

need-go:
	$(call need,go,Go is missing: install it from https://go.dev/dl/)

need-node:
	$(call need,node,Node.js is missing: install it to run the tests of the wasm kernels)

need-browser:
	$(call need,"$$CHROME" chromium chromium-browser google-chrome,Chromium is missing: install it or set CHROME to its path)

need-firefox:
	$(call need,"$$FIREFOX" firefox-esr firefox,Firefox is missing: install it or set FIREFOX to its path)
