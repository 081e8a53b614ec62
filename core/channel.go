package core

import (
	"context"
	"slices"
	"time"
)

// callbackChannel carries the callbacks of ACP Bridge clients.
const callbackChannel = "acp_bridge"

// What wb sends to Feishu and what it hears from there can fail apart, so each is a channel.
const (
	chatChannel       = "feishu-app"
	chatEventsChannel = "feishu-events"
)

// ReservedChannels are the names that no webhook can have.
func ReservedChannels() []string { return []string{callbackChannel, chatChannel, chatEventsChannel} }

// ChannelOptions are the ways out of wb that the server's config turns on. None of it is stored.
type ChannelOptions struct {
	// Dashboard is the URL that links start with. With none there are no links.
	Dashboard string
	Webhooks  []Webhook
	// SendWebhook makes one try, as a Sender does. Its error must not hold the webhook's URL.
	SendWebhook func(context.Context, Webhook, Digest) error
	Callback    Sender
	Chat        *ChatOptions
}

// Webhook is a [[notify]] of the config. URL and Secret are credentials.
type Webhook struct {
	Name      string `json:"name"`
	Format    string `json:"format" enum:"json,slack,discord,ntfy,feishu,desktop"`
	URL       string `json:"url,omitempty"`
	Secret    string `json:"secret,omitempty"`
	ViaBridge bool   `json:"-"`
	// Language is that of the words around the notices.
	Language string `json:"language,omitempty"`
	// Problem, if set, is why nothing can be sent, such as a secret that cannot be read.
	Problem string `json:"-"`
}

func (o *ChannelOptions) names() (names []string) {
	for _, hook := range o.Webhooks {
		names = append(names, hook.Name)
	}
	if o.Chat != nil {
		names = append(names, chatChannel, chatEventsChannel)
	}
	if o.Callback != nil {
		names = append(names, callbackChannel)
	}
	return names
}

func (o *ChannelOptions) has(name string) bool { return slices.Contains(o.names(), name) }

func (o *ChannelOptions) webhook(name string) *Webhook {
	if i := slices.IndexFunc(o.Webhooks, func(hook Webhook) bool { return hook.Name == name }); i >= 0 {
		return &o.Webhooks[i]
	}
	return nil
}

func (w *Webhook) goesThroughBridge() bool { return w != nil && w.ViaBridge && w.Problem == "" }

func (o *ChannelOptions) sendDigest(ctx context.Context, hook Webhook, digest Digest) error {
	if hook.Problem != "" {
		return &PostError{Why: hook.Problem}
	}
	return o.SendWebhook(ctx, hook, digest)
}

// Channel is how one way out of wb is doing.
type Channel struct {
	// ID is the channel's name.
	ID     string `json:"id"`
	Status string `json:"status" enum:"untried,working,retrying,failing"`
	// Format and Via are a webhook's.
	Format string `json:"format,omitempty"`
	Via    string `json:"via,omitempty" enum:"server,bridge"`
	// Waiting counts the posts that it has yet to send.
	Waiting  int       `json:"waiting"`
	WorkedAt time.Time `json:"worked_at,omitzero"`
	// Failures counts the tries since then, and Why is what went wrong with the last.
	Failures int    `json:"failures"`
	Why      string `json:"why,omitempty"`
}

// ChannelTest names the channel to try, or with none all of them.
type ChannelTest struct {
	Name string `json:"name,omitempty"`
}

// ChannelTrial is what came of trying a channel.
type ChannelTrial struct {
	ID     string `json:"id"`
	Status string `json:"status" enum:"passed,failed"`
	Why    string `json:"why,omitempty"`
}

// ChannelTable stores posts, and how each channel has done.
type ChannelTable interface {
	// Get and List give ID, Status, WorkedAt, Failures and Why.
	Get(name string) (*Channel, error)
	List() ([]Channel, error)
	Put(Channel) error
	Delete(name string) error

	Post(id int64) (*Post, error)
	PostOfOrder(order string) (*Post, error)
	// FirstPosts gives the oldest post of each Channel and To, without its Body.
	FirstPosts() ([]Post, error)
	// PostsOfKind gives the oldest first.
	PostsOfKind(channel, to, kind string) ([]Post, error)
	// HasUntriedPost reports whether a post of that Kind and Ref has yet to begin.
	HasUntriedPost(kind string, ref int64) (bool, error)
	CountPosts(channel string) (int, error)
	// InsertPost gives the post its id.
	InsertPost(*Post) error
	UpdatePost(*Post) error
	// SetPostDue changes only a post's DueAt.
	SetPostDue(id int64, at time.Time) error
	// HurryPosts makes due now all that are due later, and are not with a bridge.
	HurryPosts(now time.Time) error
	DeletePost(id int64) error
	// DeletePosts drops those of every channel but the ones named.
	DeletePosts(except []string) error
}
