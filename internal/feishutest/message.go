package feishutest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Sensitive is text that does not pass the tenant's audit.
const Sensitive = "+86 100 0000 0000"

// Message is one of the bot's cards, as it stood when it was looked at.
type Message struct {
	ID, Chat, Topic string
	// Text is all that the card shows, and Buttons what can be pressed.
	Text    string
	Buttons []string

	buttons []element
	fields  []string
}

type element struct {
	Tag, Name, Content string
	Submits            string `json:"form_action_type"`
	Text               struct{ Content string }
	Behaviors          []struct{ Value object }
	Elements           []element
}

// build shows a card, and checks it as Feishu does.
func (s *Server) build(m *Message, c call) (refusal any) {
	card := decoded[struct {
		Schema string
		Config struct {
			Shared bool `json:"update_multi"`
		}
		Header struct{ Title, Subtitle struct{ Content string } }
		Body   struct{ Elements []element }
	}]([]byte(decoded[struct{ Content string }](c.body).Content))
	elements := card.Body.Elements
	for _, e := range card.Body.Elements {
		elements = append(elements, e.Elements...)
	}
	switch {
	case len(c.body) > 30_000:
		return s.broken(230025, "a card's request has %d bytes", len(c.body))
	case card.Schema != "2.0" || !card.Config.Shared || len(elements) == 0 || len(elements) > 200:
		return s.broken(230099, "not a shared card of 1 to 200 elements: %.200s", c.body)
	}
	built := Message{ID: m.ID, Chat: m.Chat, Topic: m.Topic, Text: card.Header.Title.Content + "\n" + card.Header.Subtitle.Content}
	for _, e := range elements {
		switch {
		case strings.Contains(e.Content, "<at "):
			return s.broken(230099, "a card mentions someone: %.200s", e.Content)
		case strings.Contains(e.Content+e.Text.Content, Sensitive):
			return fault{230028, "the messages do NOT pass the audit"}
		case len(regexp.MustCompile(`(?m)^\|[-| ]+\|$`).FindAllString(e.Content, -1)) > 4:
			return fault{230099, "card table number over limit"}
		case (e.Submits != "" && e.Name == "") || (e.Name != "" && slices.Contains(built.fields, e.Name)):
			return s.broken(230099, "a form's part has no name of its own: %+v", e)
		case e.Tag == "button":
			built.buttons, built.Buttons = append(built.buttons, e), append(built.Buttons, e.Text.Content)
		default:
			built.Text += "\n" + e.Content + e.Text.Content
		}
		built.fields = append(built.fields, e.Name)
	}
	*m = built
	return nil
}

func (s *Server) send(c call) any {
	in := decoded[struct {
		To       string `json:"receive_id"`
		Type     string `json:"msg_type"`
		InThread bool   `json:"reply_in_thread"`
		UUID     string
	}](c.body)
	m := &Message{ID: s.newID("om_"), Topic: c.PathValue("id"), Chat: cmp.Or(s.chats[c.PathValue("id")], in.To)}
	kind := map[bool]string{true: "open_id", false: "chat_id"}[strings.HasPrefix(in.To, "ou_")]
	switch {
	case m.Chat == "":
		return fault{230011, "the message was recalled"}
	case in.Type != "interactive" || in.UUID == "" || len(in.UUID) > 50 || (m.Chat != FlatGroup && in.InThread != (m.Topic != "")) || (in.To != "" && c.FormValue("receive_id_type") != kind):
		return s.broken(230001, "%s has a bad field: %+v", c.URL, in)
	case s.tooOften("send "+m.Chat, 5, time.Second):
		return s.broken(230020, "more than 5 messages a second to %s", m.Chat)
	case m.Chat == FlatGroup && in.InThread:
		return fault{230071, "the group does not support reply in thread"}
	case len(s.refusals) > 0:
		code := s.refusals[0]
		s.refusals = s.refusals[1:]
		return fault{code, "refused this once"}
	case s.keys[in.UUID] != "":
		return success(object{"message_id": s.keys[in.UUID]})
	}
	if refusal := s.build(m, c); refusal != nil {
		return refusal
	}
	s.messages, s.keys[in.UUID], s.chats[m.ID] = append(s.messages, m), m.ID, m.Chat
	return success(object{"message_id": m.ID})
}

func (s *Server) patch(c call) any {
	i := slices.IndexFunc(s.messages, func(m *Message) bool { return m.ID == c.PathValue("id") })
	switch {
	case i < 0:
		return fault{230011, "the message was recalled"}
	case s.tooOften("patch "+c.PathValue("id"), 5, time.Second) || s.tooOften("patch", 1000, time.Minute):
		return s.broken(230020, "%s is updated too often", c.PathValue("id"))
	}
	return cmp.Or(s.build(s.messages[i], c), any(success(nil)))
}

func (s *Server) resource(c call) any {
	key := c.PathValue("key")
	if file, found := s.files[key]; found && (c.FormValue("type") == "image") == strings.HasPrefix(key, "img_") {
		return file
	}
	return fault{234003, "file not in message"}
}

// RefuseNext has the next message that is sent refused with a code.
func (s *Server) RefuseNext(code int) { s.locked(func() { s.refusals = append(s.refusals, code) }) }

// PutFile keeps a file for a message to name. An image's key starts with img_.
func (s *Server) PutFile(key string, data []byte) { s.locked(func() { s.files[key] = data }) }

// Recall takes a message back.
func (s *Server) Recall(id string) {
	s.locked(func() {
		delete(s.chats, id)
		s.messages = slices.DeleteFunc(s.messages, func(m *Message) bool { return m.ID == id })
	})
}

// Say has a user write in the group: in a topic, or with none at the top. "@bot" mentions the bot. It gives the topic.
func (s *Server) Say(user, topic, text string) string {
	s.t.Helper()
	return s.Post(user, Group, topic, "text", object{"text": text})
}

// Post is Say for any chat and type of message. A user's chat with the bot has the user's id.
func (s *Server) Post(user, chat, topic, kind string, content any) string {
	s.t.Helper()
	var id string
	s.locked(func() {
		id = s.newID("om_")
		s.chats[id] = chat
	})
	text := string(encoded(content))
	message := object{
		"message_id": id, "root_id": topic, "chat_id": chat, "chat_type": map[bool]string{true: "p2p", false: "group"}[chat == user],
		"message_type": kind, "content": strings.ReplaceAll(text, "@bot", "@_user_1"),
	}
	if strings.Contains(text, "@bot") {
		message["mentions"] = []object{{"key": "@_user_1", "name": "wb", "id": object{"open_id": botID}}}
	}
	s.push("im.message.receive_v1", object{"sender": object{"sender_type": "user", "sender_id": object{"open_id": user}}, "message": message})
	return cmp.Or(topic, id)
}

// Press has a user press a button of a card as they saw it, and gives the toast. fields are names and values in turn.
func (s *Server) Press(user string, card Message, button string, fields ...string) string {
	s.t.Helper()
	i := slices.Index(card.Buttons, button)
	if i < 0 {
		s.t.Fatalf("the card has the buttons %q, and no %q", card.Buttons, button)
	}
	form := object{}
	for pair := range slices.Chunk(fields, 2) {
		if form[pair[0]] = pair[1]; !slices.Contains(card.fields, pair[0]) {
			s.t.Fatalf("the card has no field %s", pair[0])
		}
	}
	action := object{"tag": "button", "name": card.buttons[i].Name, "form_value": form}
	for _, behavior := range card.buttons[i].Behaviors {
		action["value"] = behavior.Value
	}
	reply := s.push("card.action.trigger", object{"operator": object{"open_id": user}, "action": action, "context": object{"open_message_id": card.ID, "open_chat_id": card.Chat}})
	return decoded[struct{ Toast struct{ Content string } }](reply).Toast.Content
}

// Messages gives the bot's messages, oldest first.
func (s *Server) Messages() (all []Message) {
	s.locked(func() {
		for _, m := range s.messages {
			all = append(all, *m)
		}
	})
	return all
}

// Card waits for a card that shows all the texts, and gives the newest. place is a topic, a chat's top level, or a message's own id.
func (s *Server) Card(place string, texts ...string) (found Message) {
	s.t.Helper()
	s.waitUntil(fmt.Sprintf("a card in %s with %q", place, texts), func() bool {
		for _, m := range s.messages {
			if (cmp.Or(m.Topic, m.Chat) == place || m.ID == place) && !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(m.Text, text) }) {
				found = *m
			}
		}
		return found.ID != ""
	})
	return found
}
