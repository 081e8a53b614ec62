package notify

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"wb/core"
	"wb/internal/i18n"
)

// What each service takes in one message.
const (
	// Slack documents 3,000 characters for a section, and refuses blocks of about 13,000 in all.
	slackChars   = 12_000
	discordUnits = 2000
	// ntfy makes an attachment of a body that reaches 4,096 bytes.
	ntfyBytes   = 4095
	feishuBytes = 19_000
)

type object = map[string]any

// Deliver makes one try at a webhook of any format. Its error is a *core.PostError.
func Deliver(ctx context.Context, hook core.Webhook, digest core.Digest) error {
	words := i18n.New(i18n.Language(hook.Language))
	switch hook.Format {
	case "json":
		return sendSigned(ctx, hook, digest)
	case "slack":
		return Send(ctx, hook.URL, nil, slackBody(words, digest))
	case "discord":
		return Send(ctx, confirmed(hook.URL), nil, discordBody(words, digest))
	case "ntfy":
		return sendNtfy(ctx, hook, words, digest)
	case "feishu":
		return sendFeishu(ctx, hook, words, digest)
	case "desktop":
		return showOnDesktop(ctx, Describe(words, digest))
	}
	return &core.PostError{Why: fmt.Sprintf("this wb does not know the format %q; update it", hook.Format), Final: true}
}

func encode(value any) []byte {
	body, _ := json.Marshal(value) // Strings, numbers and times always encode.
	return body
}

// The time is signed too, so that a receiver can refuse a request that is played again.
func sendSigned(ctx context.Context, hook core.Webhook, digest core.Digest) error {
	body, header := encode(masked(digest)), http.Header{"Wb-Delivery": {digest.ID}}
	if hook.Secret != "" {
		now := strconv.FormatInt(time.Now().Unix(), 10)
		mac := hmac.New(sha256.New, []byte(hook.Secret))
		mac.Write(append([]byte(now+"."), body...))
		header.Set("Wb-Timestamp", now)
		header.Set("Wb-Signature", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	}
	return Send(ctx, hook.URL, header, body)
}

func slackBody(words *i18n.Words, digest core.Digest) []byte {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	return encode(fitted(words, digest, func(m Message) (object, bool) {
		var blocks []object
		size := 0
		for _, line := range append([]Line{{Text: m.Title}}, m.Lines...) {
			// Escaping can make five characters of one.
			text := escape(line.Text)
			if len([]rune(text)) > 3000 {
				text = escape(string([]rune(line.Text)[:599])) + "…"
			}
			size += len([]rune(text + line.Link))
			blocks = append(blocks, object{"type": "section", "text": object{"type": "plain_text", "text": text, "emoji": false}})
			if line.Link != "" {
				blocks = append(blocks, object{"type": "context", "elements": []object{{"type": "mrkdwn", "text": "<" + escape(line.Link) + ">"}}})
			}
		}
		return object{"text": escape(m.Title + ": " + m.Lines[0].Text), "mrkdwn": false, "unfurl_links": false, "blocks": blocks}, size <= slackChars
	}))
}

// confirmed asks Discord to answer once the message is saved. Otherwise one that it loses gives no error.
func confirmed(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	query := parsed.Query()
	query.Set("wait", "true")
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func discordBody(words *i18n.Words, digest core.Digest) []byte {
	escape := func(text string) string {
		var escaped strings.Builder
		for _, r := range text {
			if strings.ContainsRune("\\*_~`|<>[]#", r) {
				escaped.WriteByte('\\')
			}
			escaped.WriteRune(r)
		}
		return escaped.String()
	}
	content := fitted(words, digest, func(m Message) (string, bool) {
		lines := []string{"**" + escape(m.Title) + "**"}
		for _, line := range m.Lines {
			text := escape(line.Text)
			if line.Link != "" {
				text += " <" + line.Link + ">"
			}
			lines = append(lines, text)
		}
		content := strings.Join(lines, "\n")
		return content, len(utf16.Encode([]rune(content))) <= discordUnits
	})
	const noPreviews = 1 << 2
	return encode(object{"content": content, "allowed_mentions": object{"parse": []string{}}, "flags": noPreviews})
}

func sendNtfy(ctx context.Context, hook core.Webhook, words *i18n.Words, digest core.Digest) error {
	header := http.Header{"Content-Type": {"text/plain; charset=utf-8"}}
	if hook.Secret != "" {
		header.Set("Authorization", "Bearer "+hook.Secret)
	}
	body := fitted(words, digest, func(m Message) (string, bool) {
		header.Set("Title", mime.BEncoding.Encode("UTF-8", m.Title))
		if link := m.Lines[0].Link; link != "" {
			header.Set("Click", link)
		}
		var lines []string
		for _, line := range m.Lines {
			lines = append(lines, strings.TrimSpace(line.Text+" "+line.Link))
		}
		body := strings.Join(lines, "\n")
		return body, len(body) <= ntfyBytes
	})
	return Send(ctx, hook.URL, header, []byte(body))
}

// sendFeishu posts to a group's custom bot, which gives its refusals with the status 200.
func sendFeishu(ctx context.Context, hook core.Webhook, words *i18n.Words, digest core.Digest) error {
	body := fitted(words, digest, func(m Message) (object, bool) {
		var paragraphs [][]object
		for _, line := range m.Lines {
			paragraph := []object{{"tag": "text", "text": line.Text + " "}}
			if line.Link != "" {
				paragraph = append(paragraph, object{"tag": "a", "text": words.T("channel.open"), "href": line.Link})
			}
			paragraphs = append(paragraphs, paragraph)
		}
		body := object{"msg_type": "post", "content": object{"post": object{"zh_cn": object{"title": m.Title, "content": paragraphs}}}}
		return body, len(encode(body)) <= feishuBytes
	})
	if hook.Secret != "" {
		// Feishu signs nothing, with the time and the secret as the key.
		now := strconv.FormatInt(time.Now().Unix(), 10)
		body["timestamp"], body["sign"] = now, base64.StdEncoding.EncodeToString(hmac.New(sha256.New, []byte(now+"\n"+hook.Secret)).Sum(nil))
	}
	reply, err := exchange(ctx, hook.URL, nil, encode(body))
	if err != nil {
		return err
	}
	var outcome struct {
		Code int
		Msg  string
	}
	if json.Unmarshal(reply, &outcome) != nil {
		return &core.PostError{Why: "the receiver did not answer as a Feishu bot does; check the URL", Final: true}
	}
	if outcome.Code == 0 {
		return nil
	}
	const tooOften = 11232
	return &core.PostError{Why: fmt.Sprintf("Feishu answered %d: %.200s", outcome.Code, outcome.Msg), Final: outcome.Code != tooOften}
}
