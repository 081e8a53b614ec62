package httpserver

import (
	"crypto/rand"
	"maps"
	"strings"
	"sync"
	"time"
)

const (
	codeLifetime = 5 * time.Minute
	// An address may fail this often within attemptWindow.
	mostAttempts  = 5
	attemptWindow = time.Minute
)

// door holds the one-time codes, and counts attempts to log in. Neither outlasts the process.
type door struct {
	now      func() time.Time
	mutex    sync.Mutex
	codes    map[string]codeGrant
	attempts map[string]attempts
}

type codeGrant struct {
	token string
	until time.Time
}

type attempts struct {
	count int
	until time.Time
}

func newDoor(now func() time.Time) *door {
	return &door{now: now, codes: map[string]codeGrant{}, attempts: map[string]attempts{}}
}

// issue makes a code of 40 bits. It also lifts the throttle: on a shared machine everyone comes
// from one address, and the failures may be another user's.
func (d *door) issue(token string) LoginCode {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.expire()
	clear(d.attempts)
	code, until := rand.Text()[:8], d.now().Add(codeLifetime)
	d.codes[code] = codeGrant{token, until}
	return LoginCode{Code: code[:4] + "-" + code[4:], ExpiresAt: until}
}

// knock counts an attempt, before its outcome is known so that many at once count too. It gives the
// token behind a code, using the code up, and any other credential as it is; or how long to wait.
func (d *door) knock(address, credential string) (token string, wait time.Duration) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.expire()
	tried, known := d.attempts[address]
	if !known {
		tried.until = d.now().Add(attemptWindow)
	}
	if tried.count >= mostAttempts {
		return "", tried.until.Sub(d.now())
	}
	tried.count++
	d.attempts[address] = tried
	token = strings.TrimSpace(credential)
	// A code has no 0, 1 or 8, so those are the letters that they look like.
	code := strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(token))
	if grant, found := d.codes[code]; found {
		delete(d.codes, code)
		return grant.token, 0
	}
	return token, 0
}

// forgive takes back the one attempt that succeeded.
func (d *door) forgive(address string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if tried, known := d.attempts[address]; known {
		d.attempts[address] = attempts{max(tried.count-1, 0), tried.until}
	}
}

func (d *door) expire() {
	now := d.now()
	maps.DeleteFunc(d.codes, func(_ string, grant codeGrant) bool { return !grant.until.After(now) })
	maps.DeleteFunc(d.attempts, func(_ string, tried attempts) bool { return !tried.until.After(now) })
}
