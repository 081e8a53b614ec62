package core

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	// A notice waits this long for others to join it, and a channel rests this long after a send.
	digestGather = 2 * time.Second
	digestRest   = 5 * time.Second
	digestItems  = 20
	digestChars  = 500
)

// Digest is what a channel tells the person at one time.
type Digest struct {
	// ID is the same on every try.
	ID        string `json:"id"`
	Workbench string `json:"workbench"`
	// Test marks the digest of `wb notify test`, which has no items.
	Test  bool         `json:"test,omitempty"`
	Items []DigestItem `json:"items"`
	// More counts the notices that did not fit.
	More int `json:"more,omitempty"`
	// Link is the dashboard. Links are empty while it is off, and never hold a token.
	Link string `json:"link,omitempty"`
}

// DigestItem is one notice to the person, cut short.
type DigestItem struct {
	Notice  NoticeID   `json:"notice"`
	Kind    NoticeKind `json:"kind"`
	Subject string     `json:"subject"`
	Title   string     `json:"title"`
	Text    string     `json:"text"`
	From    string     `json:"from"`
	At      time.Time  `json:"at"`
	Link    string     `json:"link,omitempty"`
}

// tellChannels passes on a notice that was routed to the person.
func (tx *tx) tellChannels(n *Notice) error {
	for _, hook := range tx.engine.Channels.Webhooks {
		if err := tx.postNotice(hook.Name, "", n); err != nil {
			return err
		}
	}
	if tx.engine.Channels.Chat == nil {
		return nil
	}
	return tx.tellChat(n)
}

func (tx *tx) postNotice(channel, to string, n *Notice) error {
	if (n.Kind == NoticeIncident || n.Kind == NoticeRecovery) && n.Title == channelIncident(channel) {
		return nil
	}
	state, err := tx.channelState(channel)
	if err != nil {
		return err
	}
	wait := max(digestGather, min(digestRest, state.WorkedAt.Add(digestRest).Sub(tx.now)))
	return tx.addPost(Post{Channel: channel, To: to, Kind: postNotice, Ref: int64(n.ID), DueAt: tx.now.Add(wait)}, nil)
}

// restAfter holds back the notices that came while a digest was on its way.
func (tx *tx) restAfter(sent *Post) error {
	if sent.Kind != postDigest {
		return nil
	}
	waiting, err := tx.Channels.PostsOfKind(sent.Channel, sent.To, postNotice)
	if err != nil || len(waiting) == 0 {
		return err
	}
	return tx.Channels.SetPostDue(waiting[0].ID, tx.dueIn(digestRest))
}

// mergeNotices turns a notice's post into a digest of all that wait on its line and still matter.
// If none does, the post is gone.
func (tx *tx) mergeNotices(post *Post) (worthSending bool, err error) {
	if post.Kind != postNotice {
		return true, nil
	}
	waiting, err := tx.Channels.PostsOfKind(post.Channel, post.To, postNotice)
	if err != nil {
		return false, err
	}
	// Work waits for a decision, so no other news may crowd one out.
	var decisions, news []*Notice
	for _, other := range waiting {
		n, err := tx.Notices.Get(NoticeID(other.Ref))
		if err == nil && other.ID != post.ID {
			err = tx.Channels.DeletePost(other.ID)
		}
		switch {
		case err != nil:
			return false, err
		case n == nil || n.Status != NoticePending:
		case n.Kind == NoticeDecision || n.Kind == NoticeQuestion:
			decisions = append(decisions, n)
		default:
			news = append(news, n)
		}
	}
	digest, all := tx.engine.newDigest(post.UUID), slices.Concat(decisions, news)
	digest.More = max(0, len(all)-digestItems)
	for _, n := range all[:len(all)-digest.More] {
		digest.Items = append(digest.Items, DigestItem{
			Notice: n.ID, Kind: n.Kind, Subject: n.Subject, Title: clip(n.Title, maxSummaryChars), Text: clip(n.Text, digestChars),
			From: n.From, At: n.CreatedAt, Link: tx.engine.pageOfNotice(n),
		})
	}
	if len(digest.Items) == 0 {
		return false, tx.Channels.DeletePost(post.ID)
	}
	post.Kind = postDigest
	post.Body, err = json.Marshal(digest)
	return true, err
}

func (e *engine) newDigest(id string) Digest {
	return Digest{ID: id, Workbench: e.About.Name, Items: []DigestItem{}, Link: e.page("")}
}

// page is the address of a path in the dashboard, or empty while that is off.
func (e *engine) page(path string) string {
	if e.Channels.Dashboard == "" {
		return ""
	}
	return strings.TrimSuffix(e.Channels.Dashboard, "/") + "/" + path
}

func (e *engine) pageOfNotice(n *Notice) string {
	prefix, _, _ := strings.Cut(n.Subject, "-")
	switch tab := map[string]string{"T": "tasks", "D": "decisions", "S": "chat"}[prefix]; {
	case n.Kind == NoticeRelease:
		return e.page("tasks?version=" + url.QueryEscape(n.Subject))
	case tab != "":
		return e.page(tab + "/" + n.Subject)
	case prefix == "M":
		return e.page("chat/" + cmp.Or(n.About, n.FromID).String())
	}
	return e.page("")
}
