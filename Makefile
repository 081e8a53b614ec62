VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

# One set of flags for every target, and for the builds that tests start, so all share a build cache.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false -tags=nomsgpack

agents := internal/agenttest/node_modules/.package-lock.json

web := webui/node_modules/go.mod

.PHONY: build web test lint bench race soak fuzz picture reference snapshot release-files try

# The release build.
build:
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/wb ./cmd/wb

# The dashboard's generated types and words, and its build. All three are committed.
web: $(web)
	cd webui && npm run --silent generate && npm run --silent build

# Many tests wait on other programs, so three packages run at once, even on two cores. `make lint` does the vetting.
test: $(agents) $(web)
	go test -timeout 20m -p 3 -vet=off ./...
	cd webui && npm test

# golangci-lint caches a finding with its file's full path, and would give it to any clone with the same code.
# Once that path is gone it cannot read the nolint comment there, and fails. So each path has its own cache.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.cache/lint$(CURDIR)
lint: $(web)
	@command -v golangci-lint >/dev/null || { echo 'Install golangci-lint 2.12 or later, then run this again.' >&2; exit 1; }
	golangci-lint run
	go mod tidy -diff
	cd webui && npm run --silent check && scripts/fresh.sh

bench: build $(web)
	go run ./internal/bench bin/wb
	node webui/scripts/size.mjs
	cd webui && npx playwright test -c e2e/bench.config.ts

# The Go tests under the race detector, which needs a C compiler. The servers and bridges that they start are
# built with it too, and report to files. SQLite's translated C is left out: it would run many times slower.
race: export CGO_ENABLED := 1
race: export GOFLAGS += -race '-gcflags=modernc.org/sqlite/lib=-race=false -d=checkptr=0'
race: export GORACE := atexit_sleep_ms=0 log_path=$(CURDIR)/.cache/race/report
race: $(agents)
	rm -rf .cache/race && mkdir -p .cache/race
	go test -timeout 40m $(or $(PACKAGES),./...); status=$$?; ! grep -rh '' .cache/race && exit $$status

# 1,000 simulations, then 200 kills of server and bridge under load. SEED repeats a run's faults.
soak: $(agents)
	go test ./core -count=1 -run TestASeededSimulation -simulation.runs 1000
	go test ./internal/soak -v -count=1 -timeout 60m -run TestSoak -kills 200 -seed $(or $(SEED),0)

# Each fuzz target in turn, for FUZZTIME. Shrinking a long stream that found a new path would otherwise take all of it.
fuzz:
	git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's|/[^/]*:func (\w+).*| \1|' | while read -r dir name; do \
		go test ./$$dir -run '^$$' -fuzz "^$$name$$" -fuzzminimizetime 20x -fuzztime $(or $(FUZZTIME),10s) || exit; done

# The README's picture, taken from `wb demo` in a terminal emulator.
picture: $(agents)
	go test ./internal/e2e -count=1 -run TestTheDemo -picture $(CURDIR)/docs/tasks.svg

# docs/commands.md and the man page, from the commands themselves.
reference:
	go test ./cmd/wb -count=1 -run TestTheReferenceSays -rewrite

# Every archive and package of a release, in .cache/dist.
snapshot:
	@command -v goreleaser >/dev/null || { echo 'Install goreleaser 2.11 or later, then run this again.' >&2; exit 1; }
	COMMIT=$$(git rev-parse --short HEAD) goreleaser release --snapshot --clean

# What a release holds besides the program. goreleaser asks for it.
release-files: $(web)
	mkdir -p .cache/release/completions
	for shell in bash zsh fish; do go run ./cmd/wb completion $$shell > .cache/release/completions/wb.$$shell || exit; done
	gzip -9nc docs/wb.1 > .cache/release/wb.1.gz
	.ci/notices > .cache/release/THIRD-PARTY-NOTICES

# The main job, with the last snapshot's archive and with `go install` from a fresh clone.
try: $(agents) $(web)
	.ci/try

# The lock lists only some platforms' optional binaries, which `npm ci` refuses. This installs the same locked versions.
$(agents): internal/agenttest/package-lock.json
	npm install --no-save --ignore-scripts --no-audit --no-fund --prefix internal/agenttest
	touch $@

# The empty go.mod hides from ./... the Go files that some npm packages carry.
$(web): webui/package-lock.json
	cd webui && npm ci --ignore-scripts --no-audit --no-fund
	touch $@
