# `make snapshot` builds all of this into .cache/dist, and publishes nothing.
version: 2
project_name: wb
dist: .cache/dist

before:
  hooks:
    - make release-files

builds:
  - main: ./cmd/wb
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    # The Makefile's flags.
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    tags: [nomsgpack]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]

# In a repository with no remote goreleaser knows no commit, so `make snapshot` names it.
snapshot:
  version_template: '{{ incpatch .Version }}-snapshot.g{{ envOrDefault "COMMIT" .ShortCommit }}'

archives:
  - formats: [tar.gz]
    wrap_in_directory: true
    files:
      - LICENSE
      - README*.md
      - CONTRIBUTING.md
      - docs/*
      - { src: .cache/release/THIRD-PARTY-NOTICES, strip_parent: true }
      - { src: .cache/release/completions/*, dst: completions, strip_parent: true }

nfpms:
  - formats: [deb, rpm]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The wb authors
    description: A cockpit for a team of AI coding agents
    license: MIT
    section: devel
    recommends: [git]
    contents:
      - { src: .cache/release/wb.1.gz, dst: /usr/share/man/man1/wb.1.gz }
      - { src: .cache/release/completions/wb.bash, dst: /usr/share/bash-completion/completions/wb }
      - { src: .cache/release/completions/wb.fish, dst: /usr/share/fish/vendor_completions.d/wb.fish }
      - { src: .cache/release/completions/wb.zsh, dst: /usr/share/zsh/vendor-completions/_wb, packager: deb }
      - { src: .cache/release/completions/wb.zsh, dst: /usr/share/zsh/site-functions/_wb, packager: rpm }
      - { src: LICENSE, dst: /usr/share/doc/wb/copyright, packager: deb }
      - { src: LICENSE, dst: /usr/share/licenses/wb/LICENSE, packager: rpm, type: license }
      - { src: .cache/release/THIRD-PARTY-NOTICES, dst: /usr/share/doc/wb/THIRD-PARTY-NOTICES }
      - { src: README*.md, dst: /usr/share/doc/wb/ }
      - { src: docs, dst: /usr/share/doc/wb/docs, type: tree }

checksum:
  name_template: checksums.txt

release:
  draft: true
