package client

import (
	"net/http"
	"time"
)

// ServerAhead is how far the server's clock is ahead of this machine's, to about a second, as of
// the last answer. It is 0 unless that answer proves that they differ.
func (c *Client) ServerAhead() time.Duration { return time.Duration(c.ahead.Load()) }

func (c *Client) compareClocks(response *http.Response, sent, received time.Time) {
	date, err := http.ParseTime(response.Header.Get("Date"))
	if err != nil {
		return
	}
	// The server read its clock between sent and received, and dropped the fraction of a second.
	least, most := date.Sub(received), date.Add(time.Second).Sub(sent)
	c.ahead.Store(int64(min(max(0, least), most)))
}
