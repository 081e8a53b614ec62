package fakemodel

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// An api translates between one vendor's wire format and the script.
type api struct {
	path   string
	decode func(body []byte) (Request, error)
	stream func(w http.ResponseWriter, hungUp <-chan struct{}, reply Reply)
}

func apis() []api {
	return []api{
		{"/v1/responses", decodeResponses, streamResponses},
		{"/v1/chat/completions", decodeChat, streamChat},
		{"/v1/messages", decodeMessages, streamMessages},
	}
}

type object = map[string]any

func encode(o object) string {
	data, _ := json.Marshal(o) // Strings, numbers and maps of them always encode.
	return string(data)
}

// arguments is a JSON object even if the script gave none.
func (c ToolCall) arguments() string {
	if c.Arguments == nil {
		return "{}"
	}
	return encode(c.Arguments)
}

func refuseOpenAI(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Retry-After-Ms", "1") // An agent that retries then gives up soon.
	w.WriteHeader(status)
	_, _ = fmt.Fprint(w, encode(object{"error": object{"message": http.StatusText(status)}}))
}
