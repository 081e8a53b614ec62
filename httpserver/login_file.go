package httpserver

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	loginLifetime = 30 * 24 * time.Hour
	// mostLogins bounds the file. Past it, the oldest login ends.
	mostLogins = 200
)

// loginKeys is what a browser holds. Together they find and unseal a token; the browser never has
// the token, and the file is of no use without them.
type loginKeys struct{ cookie, secret string }

func (k loginKeys) derive(purpose string) []byte {
	sum := sha256.Sum256([]byte(purpose + "\n" + k.cookie + "\n" + k.secret))
	return sum[:]
}

func (k loginKeys) id() string { return hex.EncodeToString(k.derive("id")) }

func (k loginKeys) cipher() (cipher.AEAD, error) {
	block, err := aes.NewCipher(k.derive("seal"))
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

type login struct {
	Sealed []byte    `json:"sealed"`
	Until  time.Time `json:"until"`

	ended context.Context
	end   context.CancelFunc
}

// logins are the browsers that are logged in. With no path they are kept in memory only.
type logins struct {
	path  string
	now   func() time.Time
	mutex sync.Mutex
	byID  map[string]login
}

func loadLogins(path string, now func() time.Time, log *slog.Logger) *logins {
	var stored map[string]login
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Warn("browsers must log in again", "file", path, "error", err)
	}
	l := &logins{path: path, now: now, byID: map[string]login{}}
	for id, one := range stored {
		l.keep(id, one)
	}
	return l
}

func (l *logins) keep(id string, one login) {
	one.ended, one.end = context.WithCancel(context.Background())
	l.byID[id] = one
}

func (l *logins) drop(id string) {
	l.byID[id].end()
	delete(l.byID, id)
}

func (l *logins) add(token string) (loginKeys, error) {
	keys := loginKeys{cookie: rand.Text(), secret: rand.Text()}
	sealer, err := keys.cipher()
	if err != nil {
		return keys, err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, id := range slices.SortedFunc(maps.Keys(l.byID), func(a, b string) int { return l.byID[a].Until.Compare(l.byID[b].Until) }) {
		if len(l.byID) >= mostLogins || !l.byID[id].Until.After(l.now()) {
			l.drop(id)
		}
	}
	l.keep(keys.id(), login{Sealed: sealer.Seal(nil, nil, []byte(token), nil), Until: l.now().Add(loginLifetime)})
	return keys, l.save()
}

// find gives a login's token, and a context that ends when it logs out.
func (l *logins) find(keys loginKeys) (token string, ended context.Context, found bool) {
	l.mutex.Lock()
	one, found := l.byID[keys.id()]
	l.mutex.Unlock()
	sealer, err := keys.cipher()
	if !found || err != nil || !one.Until.After(l.now()) {
		return "", nil, false
	}
	plain, err := sealer.Open(nil, nil, one.Sealed, nil)
	return string(plain), one.ended, err == nil
}

func (l *logins) remove(keys loginKeys) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, found := l.byID[keys.id()]; !found {
		return nil
	}
	l.drop(keys.id())
	return l.save()
}

func (l *logins) save() error {
	if l.path == "" {
		return nil
	}
	file, err := os.OpenFile(l.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err == nil {
		err = errors.Join(json.NewEncoder(file).Encode(l.byID), file.Sync(), file.Close())
	}
	if err == nil {
		err = os.Rename(file.Name(), l.path)
	}
	if err != nil {
		return fmt.Errorf("keep the logins: %w", err)
	}
	return nil
}
