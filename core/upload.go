package core

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"
	"unicode"
)

// MaxUploadBytes is the limit on one uploaded file.
const MaxUploadBytes = 64 << 20

const maxAttachments = 20

// Upload is a file's bytes.
type Upload struct {
	MediaType string
	Data      []byte
}

// receipt names an upload by the hash of its bytes.
func (u Upload) receipt() Attachment {
	hash := sha256.Sum256(u.Data)
	return Attachment{ID: hex.EncodeToString(hash[:]), Size: int64(len(u.Data)), MediaType: u.MediaType}
}

// Upload stores a file for a message or a report to name. Storing the same bytes again adds nothing.
func (s MessageService) Upload(ctx context.Context, actor Actor, in Upload) (Attachment, error) {
	file := in.receipt()
	return write(ctx, s.engine, actor, mayNote, "upload a file", file, func(tx *tx) (Attachment, error) {
		if file.Size > MaxUploadBytes {
			return file, Errorf(TooLarge, "the file is over the limit of 64 MiB")
		}
		return file, tx.Uploads.Put(file, in.Data)
	})
}

// Download gives an uploaded file to a reader or a bridge.
func (s MessageService) Download(ctx context.Context, actor Actor, in Ref) (Upload, error) {
	need := mayRead
	if actor.may(mayBridge) {
		need = mayBridge
	}
	return read(ctx, s.engine, actor, need, "download a file", func(tx *tx) (Upload, error) {
		file, err := tx.upload(in.ID)
		if err != nil {
			return Upload{}, err
		}
		data, err := tx.Uploads.Data(file.ID)
		return Upload{MediaType: file.MediaType, Data: data}, err
	})
}

func (tx *tx) upload(id string) (*Attachment, error) {
	file, err := tx.Uploads.Get(id)
	if err == nil && file == nil {
		err = Errorf(NotFound, "no file %s has been uploaded", clip(id, 70))
	}
	return file, err
}

func (tx *tx) attachments(target *Session, named []Attachment) ([]Attachment, error) {
	if len(named) == 0 {
		return nil, nil
	}
	if err := tx.requireAbility(target, AbilityAttachments); err != nil {
		return nil, err
	}
	return tx.namedUploads("a message", named)
}

// namedUploads describes uploaded files under the names that their sender gave them.
func (tx *tx) namedUploads(holder string, named []Attachment) (files []Attachment, err error) {
	if len(named) > maxAttachments {
		return nil, Errorf(TooLarge, "%s takes at most %d attachments", holder, maxAttachments)
	}
	for _, wanted := range named {
		file, err := tx.upload(wanted.ID)
		if err != nil {
			return nil, err
		}
		file.Name = path.Base(strings.ReplaceAll(strings.TrimSpace(wanted.Name), `\`, "/"))
		if strings.Trim(file.Name, "./") == "" || len(file.Name) > 200 || strings.ContainsFunc(file.Name, unicode.IsControl) {
			return nil, Errorf(Invalid, "%q cannot name an attachment; use a plain file name of up to 200 bytes", clip(wanted.Name, 60))
		}
		files = append(files, *file)
	}
	return files, nil
}
