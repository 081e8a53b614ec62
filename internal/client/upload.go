package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"wb/core"
	"wb/internal/api"
)

// Upload stores a file, and gives the attachment by which a message names it.
func (c *Client) Upload(ctx context.Context, name string, data []byte) (file core.Attachment, err error) {
	if len(data) > core.MaxUploadBytes {
		return file, core.Errorf(core.TooLarge, "%s is over the limit of 64 MiB", name)
	}
	reply, err := c.exchange(ctx, http.MethodPost, api.PathUploads, http.Header{}, data)
	if err != nil {
		return file, err
	}
	if err := json.Unmarshal(reply, &file); err != nil {
		return file, fmt.Errorf("read the upload's receipt: %w", err)
	}
	file.Name = name
	return file, nil
}

// Download gives an attachment's bytes.
func (c *Client) Download(ctx context.Context, id string) ([]byte, error) {
	return c.exchange(ctx, http.MethodGet, api.PathUploads+"/"+url.PathEscape(id), http.Header{}, nil)
}
