package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// excess is input past one limit, and what its refusal must say. It goes to a wb command, or else
// straight to a route, as from a client that checks nothing. With repeat it has no end.
type excess struct {
	name, says string
	args       []string
	route      string
	start      string
	repeat     string
}

// The files that excesses name lie in the run's folder, which holds each workbench's.
const (
	hugeFile, deepFile, fullFile   = "../huge", "../deep.yaml", "../full.yaml"
	rowFile, fullRowFile, rowsFile = "../row.jsonl", "../full.jsonl", "../rows.jsonl"
)

// tinyValues fills a JSON list with millions of one value, in under 16 MiB.
func tinyValues(value string) string {
	return "[" + strings.Repeat(value+",", (15<<20)/(len(value)+1)) + value + "]"
}

func excesses() []excess {
	version := `{"version":{"id":"v1","status":"planned","goal":"%s"}}` + "\n"
	many := func(n int, words ...string) []string { return slices.Repeat(words, n) }
	return []excess{
		{name: "a title of 501 characters", says: "500", args: []string{"task", "add", strings.Repeat("x", 501)}},
		{name: "a name of 65 characters", says: "64", args: []string{"version", "add", strings.Repeat("x", 65)}},
		{name: "1,001 prerequisites", says: "1,000", args: []string{"task", "add", "A", "--needs", strings.Join(many(1001, "1"), ",")}},
		{name: "an endless text", says: "1 MiB", args: []string{"task", "add", "A", "--body", "-"}, repeat: "x"},
		{name: "an endless plan", says: "16 MiB", args: []string{"apply", "-"}, repeat: "x"},
		{name: "a plan of 15 MiB of brackets", says: "64 deep", args: []string{"apply", deepFile}},
		{name: "a plan of 15 MiB of labels", says: "250,000", args: []string{"apply", fullFile}},
		{name: "an attachment of 2 GiB", says: "64 MiB", args: []string{"task", "report", "1", "--summary", "Done", "--attach", hugeFile}},
		{name: "21 attachments", says: "at most 20", args: append([]string{"task", "report", "1", "--summary", "Done"}, many(21, "--attach", "home/config.toml")...)},
		{name: "an import of 2 GiB", says: "1 GiB", args: []string{"import", hugeFile}},
		{name: "an endless import", says: "1 GiB", args: []string{"import", "-"}, repeat: `{"id":"a","title":"A"}` + "\n"},
		{name: "an import with a row of 32 MiB", says: "16 MiB", args: []string{"import", rowFile}},
		{name: "an import with a row of 15 MiB of links", says: "1,000,000", args: []string{"import", fullRowFile}},
		{name: "an import of 1,000,001 rows", says: "1,000,000", args: []string{"import", rowsFile}},
		{name: "API: an endless request", says: "16 MiB", route: api.TaskAdd.Path, start: `{"title":"`, repeat: "x"},
		{name: "API: a request of 15 MiB of labels", says: "1,000,000", route: api.TaskAdd.Path, start: `{"labels":` + tinyValues(`""`) + "}"},
		{name: "API: an endless upload", says: "64 MiB", route: api.PathUploads, repeat: "x"},
		{name: "API: an endless row", says: "16 MiB", route: api.Import.Path, start: `{"version":{"goal":"`, repeat: "x"},
		{name: "API: endless short rows", says: "1,000,000", route: api.Import.Path, repeat: fmt.Sprintf(version, "")},
		{name: "API: endless long rows", says: "1 GiB", route: api.Import.Path, repeat: fmt.Sprintf(version, strings.Repeat("x", 2000))},
	}
}

func (r *run) measureLimits(ctx context.Context) error {
	peak, err := r.build("peak")
	path := func(name string) string { return filepath.Join(r.dir, filepath.Base(name)) }
	err = cmp.Or(err,
		os.WriteFile(path(hugeFile), nil, 0o600), os.Truncate(path(hugeFile), 2<<30),
		os.WriteFile(path(deepFile), bytes.Repeat([]byte("["), 15<<20), 0o600),
		os.WriteFile(path(fullFile), []byte("tasks: [{title: A, labels: "+tinyValues("x")+"}]"), 0o600),
		os.WriteFile(path(fullRowFile), []byte(`{"id":"a","dependencies":`+tinyValues("{}")+"}"), 0o600),
		os.WriteFile(path(rowFile), fmt.Appendf(nil, `{"id":"a","title":"%s"}`, strings.Repeat("x", 32<<20)), 0o600),
		os.WriteFile(path(rowsFile), bytes.Repeat([]byte(`{"id":"a","title":"A"}`+"\n"), core.MaxImportRows+1), 0o600))
	if err != nil {
		return err
	}
	times, memory := &table{title: "Time to a refusal"}, &table{title: "Peak MiB of a refusal"}
	for _, e := range excesses() {
		seen, err := e.measure(ctx, r, peak)
		if err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
		times.column("ms").show(e.name, milliseconds(seen.took))
		if e.route == "" {
			memory.column("client").judge(e.name, seen.client, under(256))
		}
		memory.column("server").judge(e.name, seen.server, under(256))
	}
	return cmp.Or(r.print(times), r.print(memory))
}

// refusal is what was seen of one. Memory is in MiB.
type refusal struct {
	said           string
	took           time.Duration
	client, server float64
}

// measure starts a server for this input alone, since a peak is that of a whole process.
func (e excess) measure(ctx context.Context, r *run, peak string) (seen refusal, err error) {
	w, err := r.newWorkbench()
	if err != nil {
		return seen, err
	}
	var printed strings.Builder
	server := w.command(peak, w.binary, "serve")
	server.Stdout = &printed
	if err := server.Start(); err != nil {
		return seen, err
	}
	if err = w.awaitServer(ctx); err == nil {
		_, err = client.Call(ctx, w.owner, api.TaskAdd, core.TaskAdd{Title: "Report on this"})
	}
	if err == nil && e.route != "" {
		seen, err = e.post(ctx, w)
	} else if err == nil {
		seen, err = e.run(w, peak)
	}
	if err == nil && !strings.Contains(seen.said, e.says) {
		err = fmt.Errorf("want a refusal that says %q; it said %.200q", e.says, seen.said)
	}
	if err := errors.Join(err, w.close(), server.Wait()); err != nil {
		return seen, err
	}
	seen.server, err = readPeak(printed.String())
	return seen, err
}

func (e excess) input() io.Reader {
	if e.repeat == "" {
		return strings.NewReader(e.start)
	}
	return io.MultiReader(strings.NewReader(e.start), &endless{piece: strings.Repeat(e.repeat, 1+(64<<10)/len(e.repeat))})
}

func (e excess) run(w *workbench, peak string) (seen refusal, err error) {
	var printed, said strings.Builder
	cmd := w.command(peak, append([]string{w.binary}, e.args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = e.input(), &printed, &said
	if seen.took, err = timeOf(cmd.Run); cmd.ProcessState.ExitCode() != 2 {
		return seen, errors.Join(fmt.Errorf("want exit status 2; it said %.200q", said.String()), err)
	}
	seen.said = said.String()
	seen.client, err = readPeak(printed.String())
	return seen, err
}

func (e excess) post(ctx context.Context, w *workbench) (seen refusal, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(w.url, "/")+api.Prefix+e.route, e.input())
	if err != nil {
		return seen, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + w.secret}, "Content-Type": {"application/json"}}
	seen.took, err = timeOf(func() error {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		said, err := io.ReadAll(response.Body)
		seen.said = string(said)
		return errors.Join(err, response.Body.Close())
	})
	return seen, err
}

// endless gives its piece over and over.
type endless struct {
	piece string
	at    int
}

func (e *endless) Read(into []byte) (int, error) {
	n := copy(into, e.piece[e.at:])
	e.at = (e.at + n) % len(e.piece)
	return n, nil
}
