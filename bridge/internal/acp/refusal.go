package acp

import (
	"encoding/json"
	"regexp"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/core"
)

const (
	codeAuthRequired   = -32000
	codeNotFound       = -32002
	codeMethodNotFound = -32601
)

// refusal is an agent's error in answer to a request.
type refusal struct {
	code int
	text string
}

func newRefusal(answer *sdk.RequestError) *refusal {
	var data struct{ Details, Message, Error string }
	if json.Unmarshal(answer.Data, &data) != nil {
		_ = json.Unmarshal(answer.Data, &data.Details) // Any other shape adds nothing to the message.
	}
	text := strings.TrimPrefix(answer.Message, "Internal error: ")
	for _, more := range []string{data.Details, data.Message, data.Error} {
		if !strings.Contains(text, more) {
			text = strings.TrimPrefix(text+": "+more, "Internal error: ")
		}
	}
	return &refusal{answer.Code, text}
}

func (r *refusal) Error() string { return r.text }

func (r *refusal) Is(target error) bool {
	switch target {
	case host.ErrLoggedOut:
		return r.problem() == core.ProblemAuthMissing
	case host.ErrUnsupported:
		return r.code == codeMethodNotFound
	case host.ErrNoConversation:
		return r.code == codeNotFound
	}
	return false
}

// problem goes by the words, since agents pass a provider's error on as an internal one.
func (r *refusal) problem() core.Problem {
	says := func(pattern string) bool { return regexp.MustCompile(`(?i)` + pattern).MatchString(r.text) }
	switch {
	case says(`\b429\b|too many requests|rate.?limit|usage.?limit|quota`):
		return core.ProblemRateLimited
	case says(`\b401\b|unauthori[sz]ed|authenticat|api.?key|not logged in`), r.code == codeAuthRequired && says(`auth|log ?in`):
		return core.ProblemAuthMissing
	}
	return ""
}
