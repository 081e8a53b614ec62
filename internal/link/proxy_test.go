package link

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"wb/core"
)

func TestARefusalSaysWhetherTheLinkWaitsForALogin(t *testing.T) {
	t.Parallel()
	for status, want := range map[Status]bool{LoginNeeded: true, Retrying: false} {
		reply, down := httptest.NewRecorder(), &link{state: State{Status: status, Why: "ssh ended"}}
		down.handler().ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/v1/status", nil))
		refusal := &core.Error{}
		if err := json.NewDecoder(reply.Body).Decode(refusal); err != nil {
			t.Fatal(err)
		}
		if refusal.Code != core.Unreachable || core.NeedsLogin(refusal) != want {
			t.Errorf("a link that is %s refuses with %+v, want unreachable and NeedsLogin %v", status, refusal, want)
		}
	}
}
