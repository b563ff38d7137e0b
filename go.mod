module github.com/inkling/inkling

go 1.26.0

toolchain go1.27.3
