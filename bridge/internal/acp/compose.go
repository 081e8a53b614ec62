package acp

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"strings"
	"unicode/utf8"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/core"
)

const (
	markerPrefix = "[wb message "
	// maxInline keeps a replayed attachment within the SDK's limit of 10 MiB a line.
	maxInline = 5 << 20
)

// marker begins every prompt. It names the message in the agent's history, and
// keeps a text that starts with a slash from being run as a command.
func marker(uuid string) string { return markerPrefix + uuid + "]" }

func (c *conversation) compose(message core.OrderMessage, files []host.File) ([]sdk.ContentBlock, error) {
	head := marker(message.UUID) + "\n"
	if !c.instructed {
		head += c.spec.Session.Instructions + "\n\n"
	}
	blocks := []sdk.ContentBlock{sdk.TextBlock(head)}
	for _, file := range files {
		block, err := c.attachment(file)
		if err != nil {
			return nil, fmt.Errorf("attach %s: %w", file.Name, err)
		}
		blocks = append(blocks, block)
	}
	return append(blocks, sdk.TextBlock(message.Text)), nil
}

// attachment holds the file itself if the agent declares that it takes such content, and else links to it.
func (c *conversation) attachment(file host.File) (sdk.ContentBlock, error) {
	uri := (&url.URL{Scheme: "file", Path: file.Path}).String()
	link := sdk.ResourceLinkBlock(file.Name, uri)
	if info, err := os.Stat(file.Path); err != nil || info.Size() > maxInline {
		return link, err
	}
	data, err := os.ReadFile(file.Path)
	switch takes := c.hello.AgentCapabilities.PromptCapabilities; {
	case takes.Image && strings.HasPrefix(file.MediaType, "image/"):
		return sdk.ImageBlock(base64.StdEncoding.EncodeToString(data), file.MediaType), err
	case takes.EmbeddedContext && utf8.Valid(data):
		return sdk.ResourceBlock(sdk.EmbeddedResourceResource{TextResourceContents: &sdk.TextResourceContents{Uri: uri, Text: string(data)}}), err
	}
	return link, err
}
