// Package feishutest is a stand-in for Feishu's servers, on loopback. It speaks to the real SDK,
// and fails the test if a call passes one of the limits that Feishu documents.
package feishutest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"
)

// The app, its bot, and its groups. FlatGroup has no threads.
const (
	AppID     = "cli_test"
	Group     = "oc_group"
	FlatGroup = "oc_flat"
	botID     = "ou_bot"
)

const patience = 2 * time.Minute

type object = map[string]any

// Server is a running stand-in.
type Server struct {
	URL, Secret string

	t        testing.TB
	handler  http.Handler
	mutex    sync.Mutex
	down     bool
	refusals []int
	calls    map[string][]time.Time
	// serial numbers events, messages and comments.
	serial     int
	connection *websocket.Conn
	acks       map[string]chan []byte
	lastEvent  func()
	messages   []*Message
	// chats maps each message's id to its chat, and keys each uuid to its message.
	chats, keys map[string]string
	files       map[string][]byte
	documents   map[string]*document
}

// Start runs a stand-in until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	// The SDK keeps tokens for the whole process, by secret.
	s := &Server{
		t: t, Secret: uuid.NewString(), calls: map[string][]time.Time{}, acks: map[string]chan []byte{},
		chats: map[string]string{}, keys: map[string]string{}, files: map[string][]byte{}, documents: map[string]*document{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /connect", s.connect)
	for pattern, answer := range map[string]func(call) any{
		"POST /callback/ws/endpoint":                                          s.endpoint,
		"POST /open-apis/auth/v3/tenant_access_token/internal":                s.token,
		"GET /open-apis/bot/v3/info":                                          func(call) any { return object{"code": 0, "bot": object{"open_id": botID}} },
		"POST /open-apis/im/v1/messages":                                      s.send,
		"POST /open-apis/im/v1/messages/{id}/reply":                           s.send,
		"PATCH /open-apis/im/v1/messages/{id}":                                s.patch,
		"GET /open-apis/im/v1/messages/{id}/resources/{key}":                  s.resource,
		"GET /open-apis/wiki/v2/spaces/get_node":                              s.node,
		"GET /open-apis/docx/v1/documents/{document}":                         s.revision,
		"GET /open-apis/docs/v1/content":                                      s.content,
		"POST /open-apis/drive/v1/files/{document}/comments":                  s.addReply,
		"POST /open-apis/drive/v1/files/{document}/comments/batch_query":      s.threads,
		"GET /open-apis/drive/v1/files/{document}/comments/{thread}/replies":  s.replies,
		"POST /open-apis/drive/v1/files/{document}/comments/{thread}/replies": s.addReply,
	} {
		mux.HandleFunc(pattern, s.serve(answer))
	}
	listener := httptest.NewServer(mux)
	t.Cleanup(func() {
		s.Disconnect()
		listener.Close()
	})
	s.URL, s.handler = listener.URL, mux
	return s
}

type call struct {
	*http.Request
	body []byte
}

// decoded leaves zero what the body lacks, which the caller then refuses.
func decoded[T any](text []byte) (value T) {
	_ = json.Unmarshal(text, &value)
	return value
}

func encoded(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}

// fault is a refusal. One that is the caller's own doing also fails the test.
type fault struct {
	Code int    `json:"code"`
	Msg  string `json:"msg"`
}

func (s *Server) broken(code int, format string, args ...any) fault {
	s.t.Errorf("Feishu refuses a call: "+format, args...)
	return fault{code, fmt.Sprintf(format, args...)}
}

func success(data any) object { return object{"code": 0, "msg": "success", "data": data} }

func (s *Server) serve(answer func(call) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.down || err != nil {
			http.Error(w, "down", http.StatusBadGateway)
			return
		}
		var reply any = fault{99991663, "invalid access token"}
		if !strings.HasPrefix(r.URL.Path, "/open-apis/") || strings.Contains(r.URL.Path, "/auth/") || r.Header.Get("Authorization") == "Bearer t-"+s.Secret {
			reply = answer(call{r, body})
		}
		if file, isFile := reply.([]byte); isFile {
			_, _ = w.Write(file)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if _, refused := reply.(fault); refused {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = w.Write(encoded(reply))
	}
}

func (s *Server) token(c call) any {
	if in := decoded[map[string]string](c.body); in["app_id"] != AppID || in["app_secret"] != s.Secret {
		return fault{10014, "app secret invalid"}
	}
	return object{"code": 0, "tenant_access_token": "t-" + s.Secret, "expire": 7200}
}

// tooOften counts a call against a limit.
func (s *Server) tooOften(what string, limit int, window time.Duration) bool {
	s.calls[what] = append(slices.DeleteFunc(s.calls[what], func(at time.Time) bool { return time.Since(at) >= window }), time.Now())
	return len(s.calls[what]) > limit
}

func (s *Server) newID(prefix string) string {
	s.serial++
	return fmt.Sprint(prefix, s.serial)
}

func (s *Server) locked(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
}

// SetDown starts or ends an outage of every call. The connection stays until Disconnect.
func (s *Server) SetDown(down bool) { s.locked(func() { s.down = down }) }

// waitUntil calls holds with the lock held.
func (s *Server) waitUntil(what string, holds func() bool) {
	s.t.Helper()
	for deadline, held := time.Now().Add(patience), false; ; time.Sleep(20 * time.Millisecond) {
		if s.locked(func() { held = holds() }); held {
			return
		}
		if time.Now().After(deadline) {
			var all strings.Builder
			for _, m := range s.Messages() {
				fmt.Fprintf(&all, "%s in %s %s: %.400q\n", m.ID, m.Chat, m.Topic, m.Text)
			}
			s.t.Fatalf("Feishu never saw %s; it has:\n%s", what, &all)
		}
	}
}
