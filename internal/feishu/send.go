package feishu

import (
	"context"
	"encoding/json"
	"mime"
	"net/http"
	"slices"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"wb/core"
)

// Codes with which Feishu refuses a message.
const (
	codeRecalled  = 230011
	codeNoTopic   = 230019
	codeTooLong   = 230025
	codeNoThreads = 230071
	codeMerged    = 230072
	codeExpiring  = 230111
	codeBadCard   = 230099
)

// Send posts a page, and gives its message's id. If the topic is gone it goes to the chat.
func (a *App) Send(ctx context.Context, to core.ChatPlace, key string, page json.RawMessage) (string, error) {
	if to.Comment != "" {
		return "", a.answerComment(ctx, to, page)
	}
	body := object{"msg_type": "interactive", "uuid": key}
	r := request{lane: a.sends, method: http.MethodPost, path: "/im/v1/messages", body: body}
	switch {
	case to.Topic != "":
		r.path, r.ids, body["reply_in_thread"] = "/im/v1/messages/:id/reply", larkcore.PathParams{"id": to.Topic}, true
	case to.Chat != "":
		r.query, body["receive_id"] = larkcore.QueryParams{"receive_id_type": {"chat_id"}}, to.Chat
	default:
		r.query, body["receive_id"] = larkcore.QueryParams{"receive_id_type": {"open_id"}}, to.User
	}
	var sent struct {
		ID string `json:"message_id"`
	}
	send := func(content string) error {
		body["content"] = content
		return a.call(ctx, r, &sent)
	}
	err := orPlainly(page, send)
	if code := codeOf(err); code == codeNoThreads || code == codeMerged {
		// A plain reply keeps the topic's root, so that an answer to it still finds the topic.
		body["reply_in_thread"] = false
		err = orPlainly(page, send)
	}
	if to.Topic != "" && slices.Contains([]int{codeRecalled, codeNoTopic, codeExpiring}, codeOf(err)) {
		return a.Send(ctx, core.ChatPlace{Chat: to.Chat}, key, page)
	}
	return sent.ID, err
}

// Update replaces a card.
func (a *App) Update(ctx context.Context, message string, page json.RawMessage) error {
	return orPlainly(page, func(content string) error {
		return a.call(ctx, request{
			lane: a.updates, method: http.MethodPatch, path: "/im/v1/messages/:id", ids: larkcore.PathParams{"id": message}, body: object{"content": content},
		}, nil)
	})
}

// orPlainly sends a page, and again without Markdown if Feishu cannot build it, as with too many tables.
func orPlainly(page json.RawMessage, send func(content string) error) error {
	err := send(string(page))
	if code := codeOf(err); code == codeBadCard || code == codeTooLong {
		return send(string(withoutMarkdown(page)))
	}
	return err
}

// File downloads what a message holds. One past the limit on uploads is cut just after it.
func (a *App) File(ctx context.Context, message string, file core.ChatFile) (core.Upload, error) {
	kind := "file"
	if file.Image {
		kind = "image"
	}
	reply, err := a.exchange(ctx, request{
		lane: a.downloads, method: http.MethodGet, path: "/im/v1/messages/:id/resources/:key", download: true,
		ids: larkcore.PathParams{"id": message, "key": file.Key}, query: larkcore.QueryParams{"type": {kind}},
	})
	if err != nil {
		return core.Upload{}, err
	}
	mediaType, _, _ := mime.ParseMediaType(http.DetectContentType(reply.RawBody))
	return core.Upload{MediaType: mediaType, Data: reply.RawBody}, nil
}
