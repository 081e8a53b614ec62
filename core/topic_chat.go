package core

import (
	"context"
	"encoding/json"
	"slices"
)

// Chat is Feishu as core uses it. A call makes one try, and gives a refusal as a *PostError.
type Chat interface {
	// Draw lays a card out in pages that each fit one message, and does no I/O. Only the first has buttons.
	Draw(ChatCard) []json.RawMessage
	// Send gives the new message's id. A key that is used again sends nothing more.
	Send(ctx context.Context, to ChatPlace, key string, page json.RawMessage) (string, error)
	Update(ctx context.Context, message string, page json.RawMessage) error
	File(ctx context.Context, message string, file ChatFile) (Upload, error)
	// Document gives the present revision of the document at a URL, and its text as Markdown.
	Document(ctx context.Context, url string) (SpecDocument, string, error)
	CommentText(context.Context, ChatComment) (string, error)
}

// ChatOptions turn Feishu on.
type ChatOptions struct {
	Chat
	Users []ChatUser
	// Group gets the person's decisions and notices. With none, each decider does.
	Group string
}

// ChatUser is someone who is heard. Only a decider answers for the person.
type ChatUser struct {
	ID, Name string
	Decider  bool
}

func (o *ChatOptions) user(id string) *ChatUser {
	if i := slices.IndexFunc(o.Users, func(u ChatUser) bool { return u.ID == id }); i >= 0 {
		return &o.Users[i]
	}
	return nil
}

// actor has the person's rights. What only a decider may do is checked where it is asked for.
func (u *ChatUser) actor(key string) Actor {
	return Actor{Caller: Caller{Kind: string(TokenOwner), Name: chatAuthorPrefix + u.Name}, Key: key}
}

// personsPlaces are where the person's decisions and notices go.
func (o *ChatOptions) personsPlaces() (places []ChatPlace) {
	if o.Group != "" {
		return []ChatPlace{{Chat: o.Group}}
	}
	for _, u := range o.Users {
		if u.Decider {
			places = append(places, ChatPlace{User: u.ID})
		}
	}
	return places
}

// ChatPlace is a comment of a document, or else a topic, a chat or a user: the first that is set.
// A topic has its Chat too, and in a chat of two its User.
type ChatPlace struct {
	Document string `json:"document,omitempty"`
	Comment  string `json:"comment,omitempty"`
	// Topic is the id of the thread's first message.
	Topic string `json:"topic,omitempty"`
	Chat  string `json:"chat,omitempty"`
	User  string `json:"user,omitempty"`
}

// address is the place as a Post's To.
func (p ChatPlace) address() string {
	text, _ := json.Marshal(p) // Strings always encode.
	return string(text)
}

// ChatMessage is what a user wrote where the bot can read it.
type ChatMessage struct {
	ID, User string
	Place    ChatPlace
	// Addressed says that it mentions the bot, or is in a chat of two.
	Addressed bool
	// Text has no mention of the bot, and names each of Files where it stood.
	Text  string
	Files []ChatFile
	// Unreadable is the type of a message that has neither, such as a sticker.
	Unreadable string
}

// ChatFile is a file or an image in a message. An image's Name has no extension.
type ChatFile struct {
	Key, Name string
	Image     bool
}

// ChatPress is a press of a card's button: to stop its turn, to answer its decision, or to Say a command in Topic.
type ChatPress struct {
	// ID is the event's, and Card a ChatCard's Key.
	ID, User, Card string
	Stop           bool
	Response       Response
	Say, Topic     string
}

// ChatComment is a comment that mentions the bot. Reply names the very words within the comment at Place.
type ChatComment struct {
	Place       ChatPlace
	Reply, User string
}

// ChatCard is something to show. One of Turn, Decision, Digest and Note is set.
type ChatCard struct {
	Turn     *Message
	Decision *Decision
	Digest   *Digest
	Note     *ChatNote
	// Key is what the buttons of a turn or a decision are to say of their card.
	Key string
	// About says what a turn is for, if nobody asked for it in the topic.
	About string
	// Outdated says that a newer card has replaced a decision's.
	Outdated bool
	// Link is the page in the dashboard, if that is on.
	Link  string
	Place ChatPlace
}

// ChatNote is wb's reply to a command or a press. Kind names its sentence, and Subject completes it.
type ChatNote struct {
	Kind, Subject string
	Lines         []string
	Status        *Status
	Sessions      []Session
	Agents        []Agent
	Choices       []ChatChoice
}

// ChatChoice is a button that says a command.
type ChatChoice struct{ Label, Say string }

// SpecLink ties a spec to a Feishu document.
type SpecLink struct {
	ID  string `json:"id"`
	URL string `json:"url"`
}
