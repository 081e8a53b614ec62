package main

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"wb/core"
	"wb/internal/daemon"
)

const crowd = 16

func together[T any](work func(i int) T) []T {
	results := make([]T, crowd)
	var all sync.WaitGroup
	for i := range results {
		all.Go(func() { results[i] = work(i) })
	}
	all.Wait()
	return results
}

func TestOfSixteenWhoClaimOneWinsAndTheRestLearnWho(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.must("task", "add", "Contested")
	for i := range crowd {
		m.must("session", "register", fmt.Sprintf("agent%02d", i))
	}

	claims := together(func(i int) outcome { return m.try("task", "claim", "T-1", "--as", fmt.Sprintf("agent%02d", i)) })

	holder := object[core.Task](m, "task", "show", "T-1").Assignee
	winners := 0
	for i, claim := range claims {
		if fmt.Sprintf("agent%02d", i) == holder && claim.status == 0 {
			winners++
		} else if claim.status != 4 || !strings.Contains(claim.stderr, holder) {
			t.Errorf("claim %d = %+v, want exit status 4 and the name %s", i, claim, holder)
		}
	}
	if winners != 1 {
		t.Errorf("%d claims won, want 1", winners)
	}
}

func TestSixteenWritersLoseNoNote(t *testing.T) {
	t.Parallel()
	const each = 50
	m := newWorkbench(t)
	m.must("task", "add", "Shared")

	together(func(writer int) bool {
		for n := range each {
			if got := m.try("task", "note", "1", fmt.Sprint(writer, "/", n)); got.status != 0 {
				t.Errorf("note %d/%d = %+v", writer, n, got)
			}
		}
		return true
	})

	stored := map[string]int{}
	for _, record := range object[core.TaskDetail](m, "task", "show", "1").History {
		stored[record.Text]++
	}
	for i := range crowd * each {
		if note := fmt.Sprint(i/each, "/", i%each); stored[note] != 1 {
			t.Errorf("note %s is stored %d times, want once", note, stored[note])
		}
	}
}

func TestSixteenFirstRunsShareOneServerAndOneBridge(t *testing.T) {
	t.Parallel()
	m := newMachine(t)

	ups := together(func(int) outcome { return m.try("up", "--json") })

	want := fmt.Sprintf(`"pid":%d,`, object[core.Status](m, "status").PID)
	for i, up := range ups {
		if up.status != 0 || !strings.Contains(up.stdout, want) {
			t.Errorf("up %d = %+v, want %s", i, up, want)
		}
	}
	if events := m.must("events", "--kind", "bridge"); strings.Count(events, "\n") != 1 {
		t.Errorf("events of bridges:\n%swant one connection", events)
	}
}

func TestAKilledServerLosesNoAcknowledgedWrite(t *testing.T) {
	t.Parallel()
	const kills, writers = 8, 6
	m := newWorkbench(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var mu sync.Mutex
	var acknowledged []string
	written := make(chan struct{})
	var load sync.WaitGroup
	for writer := range writers {
		load.Go(func() {
			for n := 0; ctx.Err() == nil; n++ {
				title := fmt.Sprint("write ", writer, "/", n)
				if got := m.try("task", "add", title); got.status == 6 {
					continue
				} else if got.status != 0 {
					t.Errorf("%s = %+v, want success or unreachable", title, got)
				}
				mu.Lock()
				acknowledged = append(acknowledged, title)
				mu.Unlock()
				select {
				case written <- struct{}{}:
				default:
				}
			}
		})
	}
	defer load.Wait()
	defer stop()
	for kill := range kills {
		for range 10 + kill {
			<-written
		}
		m.killServer()
		m.must("up", "--no-bridge")
	}
	stop()
	load.Wait()

	stored := map[string]int{}
	for _, task := range object[core.List[core.Task]](m, "task", "list", "--limit", "0").Items {
		stored[task.Title]++
	}
	for _, title := range acknowledged {
		if stored[title] != 1 {
			t.Errorf("%s was acknowledged and is stored %d times", title, stored[title])
		}
	}
	m.killServer()
	var verdict string
	if err := m.database().QueryRow("PRAGMA integrity_check").Scan(&verdict); err != nil || verdict != "ok" {
		t.Errorf("integrity check = %q, %v", verdict, err)
	}
}

// killServer returns once the kernel has freed the dead server's lock.
func (m machine) killServer() {
	m.t.Helper()
	if err := syscall.Kill(object[core.Status](m, "status").PID, syscall.SIGKILL); err != nil {
		m.t.Fatal(err)
	}
	for range time.Tick(time.Millisecond) {
		if _, held, err := daemon.Holder(m.file("server.lock")); err != nil || !held {
			return
		}
	}
}

func (m machine) database() *sql.DB {
	m.t.Helper()
	db, err := sql.Open("sqlite", m.file("wb.db"))
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { _ = db.Close() })
	return db
}
