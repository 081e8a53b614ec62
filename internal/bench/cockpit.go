package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

const (
	keysInAScene = 100
	// A screen counts as still after keySilence, and as loaded after loadSilence.
	keySilence, loadSilence = 20 * time.Millisecond, 300 * time.Millisecond
	pageUp, pageDown        = "\x1b[5~", "\x1b[6~"
)

// scene is a place in the cockpit, and keys to press there in turn. Each of them changes the screen.
type scene struct {
	name string
	// way leads there from the scene before, and shows is then on the screen.
	way   []string
	shows string
	keys  []string
	// graph marks the scenes that depend on the shape of the graph.
	graph bool
}

func scenes() []scene {
	thereAndBack := func(there, back string, steps int) []string {
		return slices.Concat(slices.Repeat([]string{there}, steps), slices.Repeat([]string{back}, steps))
	}
	rows := thereAndBack("j", "k", 50)
	return []scene{
		{name: "Overview", shows: "Needs you", keys: thereAndBack("j", "k", 5)},
		{name: "Tasks", way: []string{"2"}, shows: "Handle case", keys: slices.Concat(rows[:45], thereAndBack(pageDown, pageUp, 5), rows[55:]), graph: true},
		{name: "Tasks, all history", way: []string{"h"}, shows: "Handle case", keys: slices.Concat(rows[:45], thereAndBack(pageDown, pageUp, 5), rows[55:]), graph: true},
		{name: "Chat, scrolling", way: []string{"4"}, shows: "return nil", keys: thereAndBack(pageUp, pageDown, 50)},
		{name: "Decisions", way: []string{"5"}, shows: "Keep it", keys: rows},
		{name: "Log", way: []string{"6"}, shows: "following", keys: thereAndBack("k", "j", 50)},
		{name: "from tab to tab, Cluster too", keys: strings.Split("123456", "")},
		{name: "Chat, typing", way: []string{"1", "4", "\r"}, shows: "return nil", keys: strings.Split("abcdefghij", "")},
	}
}

func (r *run) timeCockpit(ctx context.Context) error {
	return r.onEach(ctx, "TUI, ms", func(ctx context.Context, w *workbench, c column) error {
		version := &subject{name: "wb --version, median", run: w.timedOnPty(w.binary, "--version")}
		opening := &subject{name: "first full frame, median", run: func() (time.Duration, error) {
			t, took, err := w.openCockpit(ctx)
			if err == nil {
				t.close()
			}
			return took, err
		}}
		if err := measure(ctx, 7, version, opening); err != nil {
			return err
		}
		c.show(version.name, version.median())
		c.judge(opening.name, opening.median(), under(150))
		if w.tasks < largeImport {
			return nil
		}
		t, _, err := w.openCockpit(ctx)
		if err != nil {
			return err
		}
		defer t.close()
		for _, s := range scenes() {
			if s.graph || !w.tangled {
				if err := s.play(ctx, t, c); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// openCockpit also gives the time from the fork until Overview shows the workbench.
func (w *workbench) openCockpit(ctx context.Context) (*terminal, time.Duration, error) {
	t, err := openTerminal(w.command(w.binary, "tui"))
	if err != nil {
		return nil, 0, err
	}
	at, err := t.waitFor(ctx, "Needs you", "of 1000 accepted", "Problems", "? help")
	if err != nil {
		t.close()
		return nil, 0, err
	}
	return t, at.Sub(t.started), nil
}

func (s scene) enter(ctx context.Context, t *terminal) error {
	for _, key := range s.way {
		if _, _, err := t.press(ctx, key, loadSilence); err != nil {
			return err
		}
	}
	if _, err := t.waitFor(ctx, s.shows); err != nil {
		return err
	}
	_, err := t.settle(ctx, loadSilence)
	return err
}

func (s scene) play(ctx context.Context, t *terminal, c column) error {
	if err := s.enter(ctx, t); err != nil {
		return err
	}
	var firsts, lasts samples
	for i := range keysInAScene {
		// The silence varies, so that keys fall anywhere between two ticks of the renderer.
		first, last, err := t.press(ctx, s.keys[i%len(s.keys)], keySilence+rand.N(keySilence/2))
		if err != nil {
			return err
		}
		firsts, lasts = append(firsts, first), append(lasts, last)
	}
	c.judge(s.name+": key to frame, p99", firsts.percentile(99), under(16))
	c.show(s.name+": to the last frame, p99", lasts.percentile(99))
	return nil
}
