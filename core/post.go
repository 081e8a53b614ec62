package core

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
)

const (
	postTries      = 8
	firstPostRetry = 5 * time.Second
	lastPostRetry  = 30 * time.Minute
	// A receiver cannot put a post off for longer than this.
	longestRetryAfter = 24 * time.Hour
)

// Post is something that wb has yet to send outside. Posts with one Channel and To go in order,
// each at least once unless it is given up. It holds no secret of the config's.
type Post struct {
	ID int64
	// UUID is the same on every try, so that a receiver can tell a repeat.
	UUID        string
	Channel, To string
	Body        json.RawMessage
	// Tries counts those that have begun.
	Tries int

	// Kind says how to read Body and Ref. It is empty for a body that goes as it is.
	Kind  string
	Ref   int64
	DueAt time.Time
	// Order is set while a bridge has the post.
	Order string
}

const (
	// A notice's post has its id in Ref, and becomes a digest when it is first tried.
	postNotice = "notice"
	postDigest = "digest"
	// A card's post has its id in Ref.
	postCard = "card"
	// postHeard goes the other way: it is an event from Feishu, which waits to be acted on.
	postHeard = "heard"
)

// errNothingSent ends a post without saying anything of its channel's health.
var errNothingSent = errors.New("there was nothing to send")

// Sender makes one try at a post. Any error but a final PostError leads to another.
type Sender func(context.Context, Post) error

// PostError is a receiver's refusal.
type PostError struct {
	Why string `json:"why"`
	// Final says that trying again is of no use. RetryAfterSeconds is the least that the receiver asks wb to wait.
	Final             bool    `json:"final,omitempty"`
	RetryAfterSeconds float64 `json:"retry_after_seconds,omitempty"`
}

func (e *PostError) Error() string { return e.Why }

func asPostError(err error) *PostError {
	if refusal, ok := errors.AsType[*PostError](err); ok || err == nil {
		return refusal
	}
	return &PostError{Why: err.Error()}
}

// PostOrder asks a bridge to send a digest. It fetches the channel's address, which no order holds.
type PostOrder struct {
	Channel string `json:"channel"`
	Digest  Digest `json:"digest"`
}

// PostResult answers a PostOrder.
type PostResult struct {
	Failure *PostError `json:"failure,omitempty"`
}

// post has body sent as JSON once the transaction is on disk, if the channel is on.
func (tx *tx) post(channel, to string, body any) error {
	if !tx.engine.Channels.has(channel) {
		return nil
	}
	return tx.addPost(Post{Channel: channel, To: to}, body)
}

func (tx *tx) addPost(post Post, body any) (err error) {
	if post.Body, err = json.Marshal(body); err != nil {
		return fmt.Errorf("keep a post: %w", err)
	}
	post.UUID, post.DueAt = uuid.NewString(), cmp.Or(post.DueAt, tx.now)
	tx.afterCommit(tx.engine.due.raise)
	return tx.Channels.InsertPost(&post)
}

// beginPost counts a try before it is made, so that a crash cannot repeat it for ever. It gives
// nil if the server has nothing to send.
func (tx *tx) beginPost(id int64) (*Post, error) {
	post, err := tx.Channels.Post(id)
	if err != nil || post == nil || post.DueAt.After(tx.now) {
		return nil, err
	}
	if tx.engine.Channels.webhook(post.Channel).goesThroughBridge() {
		return nil, tx.postThroughBridge(post)
	}
	if worthSending, err := tx.mergeNotices(post); !worthSending || err != nil {
		return nil, err
	}
	post.Tries++
	return post, tx.Channels.UpdatePost(post)
}

// endPost records a try, and forgets the post or sets the time of the next.
func (tx *tx) endPost(post *Post, failure *PostError) error {
	if failure == nil {
		return cmp.Or(tx.Channels.DeletePost(post.ID), tx.restAfter(post), tx.channelWorked(post.Channel))
	}
	tries, longest := postTries, lastPostRetry
	if post.Channel == chatChannel {
		// What wb has acknowledged there outlasts any outage.
		tries, longest = post.Tries+1, time.Minute
	}
	if failure.Final || post.Tries >= tries {
		tx.emit(Event{Kind: "channel.dropped", Subject: post.Channel, Summary: failure.Why})
		return cmp.Or(tx.Channels.DeletePost(post.ID), tx.channelFailed(post.Channel, failure.Why, true))
	}
	wait := firstPostRetry
	for range min(post.Tries, postTries) - 1 {
		wait *= 3
	}
	asked := time.Duration(min(max(failure.RetryAfterSeconds, 0), longestRetryAfter.Seconds()) * float64(time.Second))
	post.Order, post.DueAt = "", tx.now.Add(max(min(wait, longest), asked))
	tx.afterCommit(tx.engine.due.raise)
	return cmp.Or(tx.Channels.UpdatePost(post), tx.channelFailed(post.Channel, failure.Why, false))
}
