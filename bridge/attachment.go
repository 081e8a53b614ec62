package bridge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"wb/bridge/internal/host"
	"wb/core"
)

// A runner is Conversation.Run.
type runner func(context.Context, core.OrderMessage, func(host.Progress)) (core.OrderResult, error)

// runnerFor returns how to run the job's message, once its files, if any, are on this machine.
func (b *bridge) runnerFor(j *job, conversation host.Conversation) (runner, error) {
	if len(j.Message.Attachments) == 0 {
		return conversation.Run, nil
	}
	taker, err := as[host.FileRunner](b, j.Session.Host, host.AbilityAttachments, conversation)
	if err != nil {
		return nil, err
	}
	files := make([]host.File, len(j.Message.Attachments))
	for i, attachment := range j.Message.Attachments {
		if files[i], err = b.fetch(j, attachment); err != nil {
			return nil, fmt.Errorf("fetch the attachment %s: %w", attachment.Name, err)
		}
	}
	return func(ctx context.Context, message core.OrderMessage, report func(host.Progress)) (core.OrderResult, error) {
		return taker.RunWithFiles(ctx, message, files, report)
	}, nil
}

// fetch stores an attachment in the session's own folder, whatever name the server gave it.
func (b *bridge) fetch(j *job, attachment core.Attachment) (host.File, error) {
	data, err := persist(j.ctx, b, func() ([]byte, error) { return b.Client.Download(j.ctx, attachment.ID) })
	if err != nil {
		return host.File{}, err
	}
	sum, name := fmt.Sprintf("%x", sha256.Sum256(data)), filepath.Base(attachment.Name)
	if sum != attachment.ID {
		return host.File{}, fmt.Errorf("its %d bytes do not match their checksum", len(data))
	}
	if !filepath.IsLocal(name) || name == "." {
		name = "attachment"
	}
	file := host.File{Name: name, MediaType: attachment.MediaType, Path: filepath.Join(b.stateDir(j.Session.ID), "files", sum[:16], name)}
	if err := os.MkdirAll(filepath.Dir(file.Path), 0o700); err != nil {
		return host.File{}, err
	}
	return file, os.WriteFile(file.Path, data, 0o600)
}
