package feishutest

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/larksuite/oapi-sdk-go/v3/ws"
)

const ackWithin = 3 * time.Second

func (s *Server) endpoint(c call) any {
	if in := decoded[ws.BootstrapRequest](c.body); in.AppID != AppID || in.AppSecret != s.Secret {
		return object{"code": ws.AuthFailed, "msg": "auth failed"}
	}
	scheme := "ws://"
	if c.TLS != nil {
		scheme = "wss://"
	}
	return success(ws.Endpoint{
		Url:          scheme + c.Host + "/connect?device_id=1&service_id=1",
		ClientConfig: &ws.ClientConfig{ReconnectCount: -1, ReconnectInterval: 1, PingInterval: 120},
	})
}

func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	connection, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	s.locked(func() { s.connection = connection })
	defer s.locked(func() {
		if _ = connection.CloseNow(); s.connection == connection {
			s.connection = nil
		}
	})
	for {
		_, raw, err := connection.Read(context.Background())
		var frame ws.Frame
		if err != nil || frame.Unmarshal(raw) != nil {
			return
		}
		s.locked(func() {
			if waiting := s.acks[ws.Headers(frame.Headers).GetString(ws.HeaderMessageID)]; waiting != nil {
				waiting <- frame.Payload
			}
		})
	}
}

// Disconnect cuts the long connection.
func (s *Server) Disconnect() {
	var connection *websocket.Conn
	if s.locked(func() { connection, s.connection = s.connection, nil }); connection != nil {
		_ = connection.CloseNow()
	}
}

// Repeat sends the last event again, as Feishu does even after a success.
func (s *Server) Repeat() { s.lastEvent() }

// push sends an event until it is acknowledged in time, and gives the acknowledgement's data.
func (s *Server) push(kind string, event object) []byte {
	s.t.Helper()
	var id string
	s.locked(func() { id = s.newID("event-") })
	payload := encoded(object{"schema": "2.0", "header": object{"event_id": id, "event_type": kind, "app_id": AppID}, "event": event})
	s.lastEvent = func() { s.deliver(payload) }
	return s.deliver(payload)
}

func (s *Server) deliver(payload []byte) []byte {
	s.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		var connection *websocket.Conn
		var id string
		acked := make(chan []byte, 1)
		s.waitUntil("a connection", func() bool {
			connection, id = s.connection, s.newID("frame-")
			return connection != nil
		})
		s.locked(func() { s.acks[id] = acked })
		frame := ws.Frame{Method: int32(ws.FrameTypeData), Service: 1, Payload: payload, Headers: []ws.Header{
			{Key: ws.HeaderType, Value: "event"}, {Key: ws.HeaderMessageID, Value: id}, {Key: ws.HeaderSum, Value: "1"}, {Key: ws.HeaderSeq, Value: "0"},
		}}
		if raw, err := frame.Marshal(); err != nil || connection.Write(s.t.Context(), websocket.MessageBinary, raw) != nil {
			continue
		}
		select {
		case ack := <-acked:
			if response := decoded[ws.Response](ack); response.StatusCode == http.StatusOK {
				return response.Data
			}
		case <-time.After(ackWithin):
		}
	}
	s.t.Fatalf("an event was never acknowledged: %s", payload)
	return nil
}
