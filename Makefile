VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

# One set of flags for every target, and for the builds that tests start, so all share a build cache.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false -tags=nomsgpack

agents := internal/agenttest/node_modules/.package-lock.json

.PHONY: build test lint bench picture

# The release build.
build:
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/wb ./cmd/wb

test: $(agents)
	go test ./...

lint:
	@command -v golangci-lint >/dev/null || { echo 'Install golangci-lint 2.12 or later, then run this again.' >&2; exit 1; }
	golangci-lint run
	go mod tidy -diff

bench: build
	go run ./internal/bench bin/wb

# The README's picture, taken from `wb demo` in a terminal emulator.
picture: $(agents)
	go test ./internal/e2e -count=1 -run TestTheDemo -picture $(CURDIR)/docs/tasks.svg

$(agents): internal/agenttest/package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --prefix internal/agenttest
