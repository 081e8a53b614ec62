package client

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"

	"wb/core"
	"wb/internal/api"
)

// Import streams rows, as JSON Lines, to api.Import or api.ImportDryRun. If reading them fails,
// nothing is imported. It is not sent again by itself, but is safe to repeat.
func (c *Client) Import(ctx context.Context, endpoint api.Endpoint[core.TransferRow, core.ImportResult], rows io.Reader) (result core.ImportResult, err error) {
	header := http.Header{}
	if key, _ := ctx.Value(keyInContext{}).(string); key != "" {
		header.Set(api.HeaderKey, url.PathEscape(key))
	}
	response, err := c.sendFrom(ctx, endpoint.Method, endpoint.Path, header, rows)
	if err != nil {
		return result, err
	}
	defer func() { _ = response.Body.Close() }()
	err = json.NewDecoder(response.Body).Decode(&result)
	return result, unreachable(ctx, err)
}

// Export gives the workbench's export, for the caller to close. Reading it fails if it breaks off.
func (c *Client) Export(ctx context.Context) (io.ReadCloser, error) {
	response, err := c.send(ctx, api.Export.Method, api.Export.Path, http.Header{}, nil)
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}
