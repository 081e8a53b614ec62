package store

import (
	"time"

	"wb/core"
)

type channels struct{ *conn }

func channelColumns(c *core.Channel) columns {
	return columns{{"name", &c.ID}, {"status", &c.Status}, {"worked_at", millis{&c.WorkedAt}}, {"failures", &c.Failures}, {"problem", &c.Why}}
}

func (s channels) Get(name string) (*core.Channel, error) {
	return first(s.conn, "channels", channelColumns, "name = ?", name)
}

func (s channels) List() ([]core.Channel, error) {
	return every(s.conn, "channels", channelColumns, "true")
}

func (s channels) Put(channel core.Channel) error {
	return s.replaceRow("channels", channelColumns(&channel))
}

func (s channels) Delete(name string) error {
	return s.exec("DELETE FROM channels WHERE name = ?", name)
}

func postHeadColumns(p *core.Post) columns {
	return columns{
		{"uuid", &p.UUID}, {"channel", &p.Channel}, {"address", &p.To}, {"kind", &p.Kind}, {"ref", &p.Ref},
		{"tries", &p.Tries}, {"due_at", millis{&p.DueAt}}, {"bridge_order", &p.Order},
	}
}

func postColumns(p *core.Post) columns {
	return append(postHeadColumns(p), column{"body", asJSON{&p.Body}})
}

func readPostColumns(p *core.Post) columns { return append(postColumns(p), column{"id", &p.ID}) }

func (s channels) Post(id int64) (*core.Post, error) {
	return first(s.conn, "posts", readPostColumns, "id = ?", id)
}

func (s channels) PostOfOrder(order string) (*core.Post, error) {
	return first(s.conn, "posts", readPostColumns, "bridge_order = ?", order)
}

func (s channels) FirstPosts() ([]core.Post, error) {
	heads := func(p *core.Post) columns { return append(postHeadColumns(p), column{"id", &p.ID}) }
	return every(s.conn, "posts", heads, "id IN (SELECT min(id) FROM posts GROUP BY channel, address) ORDER BY id")
}

func (s channels) PostsOfKind(channel, to, kind string) ([]core.Post, error) {
	return every(s.conn, "posts", readPostColumns, "channel = ? AND address = ? AND kind = ? ORDER BY id", channel, to, kind)
}

func (s channels) HasUntriedPost(kind string, ref int64) (bool, error) {
	return scalar[bool](s.conn, "SELECT EXISTS (SELECT 1 FROM posts WHERE kind = ? AND ref = ? AND tries = 0)", kind, ref)
}

func (s channels) CountPosts(channel string) (int, error) {
	return scalar[int](s.conn, "SELECT count(*) FROM posts WHERE channel = ?", channel)
}

func (s channels) InsertPost(post *core.Post) (err error) {
	post.ID, err = s.insertRow("posts", postColumns(post))
	return err
}

func (s channels) UpdatePost(post *core.Post) error {
	return s.updateRow("posts", postColumns(post), column{"id", post.ID})
}

func (s channels) SetPostDue(id int64, at time.Time) error {
	return s.exec("UPDATE posts SET due_at = ? WHERE id = ?", millis{&at}, id)
}

func (s channels) HurryPosts(now time.Time) error {
	return s.exec("UPDATE posts SET due_at = ?1 WHERE due_at > ?1 AND bridge_order = ''", millis{&now})
}

func (s channels) DeletePost(id int64) error { return s.exec("DELETE FROM posts WHERE id = ?", id) }

func (s channels) DeletePosts(except []string) error {
	return s.exec("DELETE FROM posts WHERE channel NOT IN (SELECT value FROM json_each(?))", asJSON{append([]string{}, except...)})
}
