package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const (
	streamReaders = 200
	streamCommits = 100
	// streamMarker is in the summary of each event that is timed.
	streamMarker = "Reach every reader"
)

// timeStream counts from before a write is sent, so its figures hold the commit and its fsync.
func (r *run) timeStream(ctx context.Context) error {
	return r.onEach(ctx, "A write reaching stream readers, p99 ms", func(ctx context.Context, w *workbench, c column) error {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		alone, err := w.fanOut(ctx, 1)
		if err != nil {
			return err
		}
		all, err := w.fanOut(ctx, streamReaders)
		if err != nil {
			return err
		}
		// It asks for every event there is and reads none, so the server's writes to it soon block.
		stalled, err := w.openStream(ctx, "?after=0")
		if err != nil {
			return err
		}
		defer func() { _ = stalled.Close() }()
		if err := pause(ctx, 300*time.Millisecond); err != nil {
			return err
		}
		hindered, err := w.fanOut(ctx, streamReaders)
		if err != nil {
			return err
		}
		c.show("one reader", alone.percentile(99))
		c.judge("200 readers", all.percentile(99), under(50))
		c.judge("200 readers and a stalled one", hindered.percentile(99), under(50))
		c.show("the ratio of those two's medians", hindered.median()/all.median())
		return nil
	})
}

// fanOut makes writes one by one, and gives the time that each took to reach each reader.
func (w *workbench) fanOut(ctx context.Context, readers int) (samples, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	arrivals := make(chan time.Time, readers)
	for range readers {
		stream, err := w.openStream(ctx, "")
		if err != nil {
			return nil, err
		}
		go func() {
			defer func() { _ = stream.Close() }()
			for lines := bufio.NewScanner(stream); lines.Scan(); {
				if bytes.Contains(lines.Bytes(), []byte(streamMarker)) {
					arrivals <- time.Now()
				}
			}
		}()
	}
	var times samples
	for range streamCommits {
		sent := time.Now()
		if _, err := client.Call(ctx, w.owner, api.TaskAdd, core.TaskAdd{Title: streamMarker}); err != nil {
			return nil, err
		}
		for range readers {
			select {
			case at := <-arrivals:
				times = append(times, at.Sub(sent))
			case <-ctx.Done():
				return nil, fmt.Errorf("an event did not reach a reader: %w", context.Cause(ctx))
			}
		}
	}
	return times, nil
}

func (w *workbench) openStream(ctx context.Context, query string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.url+api.Prefix+api.PathEventStream+query, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+w.secret)
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(fmt.Errorf("the event stream answered %s", response.Status), response.Body.Close())
	}
	return response.Body, nil
}
