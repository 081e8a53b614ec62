version: "2"

run:
  build-tags: [nomsgpack]
  timeout: 10m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign

  settings:
    depguard:
      rules:
        core:
          list-mode: lax
          files: ["${base-path}/core/**", "!$test"]
          allow: [wb/core]
          deny:
            - { pkg: wb/, desc: core imports no other part of wb }
            - { pkg: database/sql, desc: SQL belongs in store }
            - { pkg: modernc.org, desc: SQL belongs in store }
            - { pkg: net/http, desc: HTTP belongs in httpserver }
            - { pkg: github.com/gin-gonic, desc: HTTP belongs in httpserver }
            - { pkg: github.com/danielgtaylor/huma, desc: HTTP belongs in httpserver }
            - { pkg: charm.land, desc: the terminal belongs in tui }
            - { pkg: github.com/charmbracelet, desc: the terminal belongs in tui }
            - { pkg: os/exec, desc: processes belong in bridge }
        wiring:
          list-mode: lax
          files:
            - $all
            - "!$test"
            - "!${base-path}/cmd/wb/**"
            - "!${base-path}/internal/testbench/**"
            - "!${base-path}/internal/bench/**"
          deny:
            - { pkg: wb/store$, desc: only cmd/wb and tests open the database }
            - { pkg: wb/httpserver$, desc: only cmd/wb and tests start the server }
            - { pkg: wb/tui$, desc: only cmd/wb and tests start the TUI }
            - { pkg: wb/bridge$, desc: only cmd/wb and tests start the bridge }
        start-up:
          list-mode: lax
          files: [$all]
          deny:
            - { pkg: github.com/charmbracelet/glamour, desc: it imports chroma; walk goldmark's tree instead }
            - { pkg: charm.land/glamour, desc: it imports chroma; walk goldmark's tree instead }
            - { pkg: github.com/alecthomas/chroma, desc: its lexers load in every wb process }
            - { pkg: charm.land/lipgloss/v2/compat, desc: it queries the terminal before main; use tea.RequestBackgroundColor }
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocritic:
      disabled-checks: [ifElseChain, singleCaseSwitch]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB,*rapid.T" }]
        - name: context-keys-type
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
        - name: file-length-limit
          arguments: [{ max: 500 }]

  exclusions:
    paths: [node_modules]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
