package core

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"
)

// courier carries posts out of the database, one at a time on each line.
type courier struct {
	*engine
}

// postLine is the posts that go in order.
type postLine struct{ channel, to string }

// sendPosts sends posts as they fall due, until ctx ends.
func (e *engine) sendPosts(ctx context.Context) {
	if err := e.commit(ctx, system(), (*tx).forgetRemovedChannels); err != nil && ctx.Err() == nil {
		e.Log.Error("forget the channels that left the config", "error", err)
	}
	if len(e.Channels.names()) == 0 {
		return
	}
	c, busy, freed := &courier{engine: e}, map[postLine]bool{}, make(chan postLine)
	var sending sync.WaitGroup
	defer sending.Wait()
	if e.Channels.Chat != nil {
		sending.Go(func() { e.showProgress(ctx) })
	}
	for {
		changed, nap := e.due.next(), longestNap
		for _, post := range c.firstPosts(ctx) {
			line := postLine{post.Channel, post.To}
			if wait := post.DueAt.Sub(e.now()); wait > 0 {
				nap = min(nap, wait)
			} else if !busy[line] {
				busy[line] = true
				sending.Go(func() {
					c.sendOrRest(ctx, post.ID)
					select {
					case freed <- line:
					case <-ctx.Done():
					}
				})
			}
		}
		select {
		case <-ctx.Done():
			return
		case line := <-freed:
			delete(busy, line)
		case <-changed:
		case <-time.After(nap):
		}
	}
}

func (c *courier) firstPosts(ctx context.Context) (posts []Post) {
	err := c.Storage.Read(ctx, func(tables Tables) (err error) {
		posts, err = tables.Channels.FirstPosts()
		return err
	})
	if err != nil && ctx.Err() == nil {
		c.Log.Error("read the posts that wait", "error", err)
	}
	return posts
}

// sendOrRest holds the line for a while if the database failed, since the post is still due.
func (c *courier) sendOrRest(ctx context.Context, id int64) {
	if err := c.send(ctx, id); err != nil && ctx.Err() == nil {
		c.Log.Error("send a post", "error", err)
		select {
		case <-ctx.Done():
		case <-time.After(firstPostRetry):
		}
	}
}

// send makes one try. Its error is the database's: the receiver's is recorded.
func (c *courier) send(ctx context.Context, id int64) error {
	var post *Post
	err := c.commit(ctx, system(), func(tx *tx) (err error) {
		post, err = tx.beginPost(id)
		return err
	})
	if err != nil || post == nil {
		return err
	}
	err = c.carry(ctx, *post)
	if errors.Is(err, errNothingSent) {
		return c.commit(ctx, system(), func(tx *tx) error { return tx.Channels.DeletePost(id) })
	}
	failure := asPostError(err)
	if failure != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return c.commit(context.WithoutCancel(ctx), system(), func(tx *tx) error { return tx.endPost(post, failure) })
}

func (c *courier) carry(ctx context.Context, post Post) error {
	hook := c.Channels.webhook(post.Channel)
	switch {
	case !c.Channels.has(post.Channel):
		return &PostError{Why: "the channel has left the config", Final: true}
	case post.Channel == chatChannel:
		return c.carryChatPost(ctx, &post)
	case hook == nil:
		return c.Channels.Callback(ctx, post)
	}
	var digest Digest
	if err := json.Unmarshal(post.Body, &digest); err != nil {
		return err
	}
	return c.Channels.sendDigest(ctx, *hook, digest)
}
