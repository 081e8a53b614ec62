package outbox

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// faultyServer stands in for the one answer that a real server cannot be made to give at will: a
// fault of its own, here on the text "poison".
type faultyServer struct {
	mu    sync.Mutex
	away  bool
	taken []string
}

func (s *faultyServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var in core.TaskProgress
	switch _ = json.NewDecoder(r.Body).Decode(&in); {
	case s.away:
		w.WriteHeader(http.StatusBadGateway)
	case in.Text == "poison":
		w.WriteHeader(http.StatusInternalServerError)
		_ = json.NewEncoder(w).Encode(core.Error{Code: core.Internal, Message: "the disk is full"})
	default:
		s.taken = append(s.taken, r.Header.Get("Authorization")+": "+in.Text)
		_, _ = w.Write([]byte("{}"))
	}
}

func (s *faultyServer) set(away bool) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.away = away
	return slices.Clone(s.taken)
}

func TestOnlyTheServersOwnFaultsUseUpTries(t *testing.T) {
	server := &faultyServer{away: true}
	listener := httptest.NewServer(server)
	defer listener.Close()
	dir := t.TempDir()
	box, via := At(dir), client.New(client.Config{URL: listener.URL, Secret: func() (string, error) { return "bridge", nil }})
	for _, write := range [][2]string{{"one", "poison"}, {"one", "behind it"}, {"two", "beside it"}} {
		author := Author{TokenFile: filepath.Join(dir, write[0])}
		if err := os.WriteFile(author.TokenFile, []byte(write[0]), 0o600); err != nil {
			t.Fatal(err)
		}
		_, stored, err := Send(t.Context(), Sender{Outbox: box, Via: via, Author: author}, api.TaskProgress, core.TaskProgress{ID: "1", Text: write[1]})
		if stored == nil || err != nil {
			t.Fatalf("Send = %v, %v; want it stored", stored, err)
		}
	}
	drain := func(times int, want core.Code) {
		t.Helper()
		for range times {
			if _, err := box.Drain(t.Context(), via); core.CodeOf(err) != want {
				t.Fatalf("Drain = %v, want the code %q", err, want)
			}
		}
	}

	drain(2*maxTries, core.Unreachable)
	server.set(false)
	drain(maxTries-1, core.Internal)
	if got, want := server.set(false), []string{"Bearer two: beside it"}; !slices.Equal(got, want) {
		t.Errorf("while the first has tries left, the server has %q, want %q", got, want)
	}
	drain(2, "")

	if got, want := server.set(false), []string{"Bearer two: beside it", "Bearer one: behind it"}; !slices.Equal(got, want) {
		t.Errorf("the server has %q, want %q", got, want)
	}
	if left, err := box.List(nil); err != nil || len(left) != 1 || left[0].Status != Refused || left[0].Tries != maxTries {
		t.Errorf("outbox = %+v, %v; want the first set aside after %d tries", left, err, maxTries)
	}
}
