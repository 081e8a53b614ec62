package feishu

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"

	"wb/core"
)

type userID struct {
	OpenID string `json:"open_id"`
}

type messageEvent struct {
	Sender struct {
		ID   userID `json:"sender_id"`
		Type string `json:"sender_type"`
	}
	Message struct {
		ID       string `json:"message_id"`
		Root     string `json:"root_id"`
		Chat     string `json:"chat_id"`
		ChatType string `json:"chat_type"`
		Type     string `json:"message_type"`
		Content  string
		Mentions []struct {
			Key, Name string
			ID        userID
		}
	}
}

// part is a message's content, or one element of rich text.
type part struct {
	Tag, Text, Href, Language string
	Image                     string `json:"image_key"`
	File                      string `json:"file_key"`
	FileName                  string `json:"file_name"`
	User                      string `json:"user_id"`
	Emoji                     string `json:"emoji_type"`
	Style                     []string
}

// A topic is known by its first message. A thread's own id would not do, since a message has none until someone replies.
func (e messageEvent) read(bot string) core.ChatMessage {
	m := e.Message
	heard := core.ChatMessage{ID: m.ID, User: e.Sender.ID.OpenID, Place: core.ChatPlace{Chat: m.Chat, Topic: cmp.Or(m.Root, m.ID)}}
	if m.ChatType == "p2p" {
		heard.Place.User, heard.Addressed = heard.User, true
	}
	names := map[string]string{}
	for _, mention := range m.Mentions {
		if names[mention.Key] = "@" + mention.Name; mention.ID.OpenID == bot {
			names[mention.Key], heard.Addressed = "", true
		}
	}
	var content struct {
		part
		Title   string
		Content [][]part
	}
	if !slices.Contains([]string{"text", "post", "image", "file", "media", "audio"}, m.Type) || json.Unmarshal([]byte(m.Content), &content) != nil {
		heard.Unreadable = m.Type
		return heard
	}
	lines := []string{content.Title + content.words(&heard.Files)}
	for _, paragraph := range content.Content {
		var line strings.Builder
		for _, element := range paragraph {
			line.WriteString(element.words(&heard.Files))
		}
		lines = append(lines, line.String())
	}
	heard.Text = strings.TrimSpace(regexp.MustCompile(`@_user_\d+`).ReplaceAllStringFunc(strings.Join(lines, "\n"), func(key string) string {
		if name, mentioned := names[key]; mentioned {
			return name
		}
		return key
	}))
	return heard
}

// words gives a part as Markdown, and adds its file to files.
func (p part) words(files *[]core.ChatFile) string {
	number := strconv.Itoa(len(*files) + 1)
	switch {
	case p.File != "":
		*files = append(*files, core.ChatFile{Key: p.File, Name: cmp.Or(p.FileName, "file-"+number)})
	case p.Image != "":
		*files = append(*files, core.ChatFile{Key: p.Image, Name: "image-" + number, Image: true})
	case p.Tag == "a" && p.Text != p.Href:
		return "[" + p.Text + "](" + p.Href + ")"
	case p.Tag == "code_block":
		return "```" + strings.ToLower(p.Language) + "\n" + strings.TrimSuffix(p.Text, "\n") + "\n```"
	case p.Tag == "emotion":
		return ":" + p.Emoji + ":"
	case p.Tag == "hr":
		return "---"
	case slices.Contains(p.Style, "lineThrough"):
		return "~~" + p.Text + "~~"
	default:
		return p.Text + p.User
	}
	return "[" + (*files)[len(*files)-1].Name + "]"
}

type commentEvent struct {
	Comment   string `json:"comment_id"`
	Reply     string `json:"reply_id"`
	Mentioned bool   `json:"is_mentioned"`
	Notice    struct {
		Document string `json:"file_token"`
		Type     string `json:"file_type"`
		From     userID `json:"from_user_id"`
		To       userID `json:"to_user_id"`
	} `json:"notice_meta"`
}

func (e commentEvent) mentions(bot string) bool {
	return e.Mentioned && e.Notice.Type == "docx" && e.Notice.From.OpenID != bot && cmp.Or(e.Notice.To.OpenID, bot) == bot
}

func (e commentEvent) read() core.ChatComment {
	return core.ChatComment{Place: core.ChatPlace{Document: e.Notice.Document, Comment: e.Comment}, Reply: e.Reply, User: e.Notice.From.OpenID}
}

// The names of a form's fields and buttons. A verdict's button has the verdict as its name.
const (
	fieldText         = "text"
	fieldPick         = "pick_%d"
	fieldReply        = "reply_%d"
	buttonOption      = "option_"
	buttonAnswer      = "answer"
	buttonRecommended = "recommended"
	// keyMark parts a button's name from its card's key.
	keyMark = "__"
)

func readPress(event *callback.CardActionTriggerEvent) (core.ChatPress, error) {
	e := event.Event
	if event.EventV2Base == nil || event.EventV2Base.Header == nil || e == nil || e.Operator == nil || e.Action == nil {
		return core.ChatPress{}, errors.New("a card's callback lacks a part")
	}
	text := func(values map[string]any, name string) string {
		value, _ := values[name].(string)
		return strings.TrimSpace(value)
	}
	value, form := e.Action.Value, e.Action.FormValue
	button, card, _ := strings.Cut(e.Action.Name, keyMark)
	press := core.ChatPress{
		ID: event.EventV2Base.Header.EventID, User: e.Operator.OpenID, Card: cmp.Or(card, text(value, "stop")),
		Stop: text(value, "stop") != "", Say: text(value, "say"), Topic: text(value, "topic"),
		Response: core.Response{Text: text(form, fieldText), Recommended: button == buttonRecommended},
	}
	if number, isOption := strings.CutPrefix(button, buttonOption); isOption {
		press.Response.Option, _ = strconv.Atoi(number)
	} else if button != buttonAnswer && button != buttonRecommended {
		press.Response.Verdict = core.Verdict(button)
	}
	// A field that was left empty may be missing.
	const mostQuestions = 5
	for i := range mostQuestions {
		reply := core.Reply{Text: text(form, fmt.Sprintf(fieldReply, i+1))}
		if reply.Option, _ = strconv.Atoi(text(form, fmt.Sprintf(fieldPick, i+1))); reply != (core.Reply{}) {
			press.Response.Replies = append(append(press.Response.Replies, make([]core.Reply, i-len(press.Response.Replies))...), reply)
		}
	}
	return press, nil
}
