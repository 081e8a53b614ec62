package httpserver

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestACodeWorksOnceAndOnlyInTime(t *testing.T) {
	t.Parallel()
	now := time.Unix(1000, 0)
	d := newDoor(func() time.Time { return now })
	used, late := d.issue("token").Code, d.issue("token").Code

	if got, _ := d.knock("a", " "+strings.ToLower(used)+" "); got != "token" {
		t.Errorf("a code as it might be typed gave %q, want its token", got)
	}
	if got, _ := d.knock("a", used); got == "token" {
		t.Error("a code worked twice")
	}
	now = now.Add(codeLifetime)
	if got, _ := d.knock("a", late); got == "token" {
		t.Error("a code worked after it had expired")
	}
}

func TestFailuresThrottleOneAddressForAWhile(t *testing.T) {
	t.Parallel()
	now := time.Unix(1000, 0)
	d := newDoor(func() time.Time { return now })
	wait := func(address string) time.Duration { _, wait := d.knock(address, "wrong"); return wait }
	for i := range 2 * mostAttempts {
		if wait("a") != 0 {
			t.Fatalf("attempt %d was throttled, though every other one succeeded", i)
		}
		if i%2 == 0 {
			d.forgive("a")
		}
	}

	if got, other := wait("a"), wait("b"); got != attemptWindow || other != 0 {
		t.Errorf("waits = %v and, for another address, %v; want %v and none", got, other, attemptWindow)
	}
	now = now.Add(attemptWindow)
	if got := wait("a"); got != 0 {
		t.Errorf("wait after the window = %v, want none", got)
	}
}

func TestALoginOutlastsTheProcessButNotItsLifetime(t *testing.T) {
	t.Parallel()
	now, path := time.Unix(1000, 0), filepath.Join(t.TempDir(), "logins.json")
	load := func() *logins {
		return loadLogins(path, func() time.Time { return now }, slog.New(slog.DiscardHandler))
	}
	keys, err := load().add("wb_the_token")
	if err != nil {
		t.Fatal(err)
	}

	if token, _, _ := load().find(keys); token != "wb_the_token" {
		t.Errorf("token after loading = %q", token)
	}
	kept, _ := os.ReadFile(path)
	for _, secret := range []string{"wb_the_token", keys.cookie, keys.secret} {
		if strings.Contains(string(kept), secret) {
			t.Errorf("the file holds %q: %s", secret, kept)
		}
	}
	now = now.Add(loginLifetime)
	if _, _, found := load().find(keys); found {
		t.Error("a login outlasted its lifetime")
	}
}
