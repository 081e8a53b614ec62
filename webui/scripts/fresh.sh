#!/usr/bin/env bash
# Fails if the committed types, words or build are not what the sources give.
set -euo pipefail
cd "$(dirname "$0")/.."

node scripts/generate.mjs .cache/fresh/generated
node_modules/.bin/vite build --logLevel warn --outDir .cache/fresh/dist
if ! diff -rq src/generated .cache/fresh/generated || ! diff -rq dist .cache/fresh/dist; then
  echo 'The dashboard is stale; run `make web` and commit what it changes.' >&2
  exit 1
fi
