package core

import (
	"context"
	"path"
	"strings"
)

const maxPathBytes = 4096

// FileService holds the use cases of workspace files. They are the person's alone: through them
// an agent could reach what its sandbox keeps from it. The bridge's own config has the last word.
type FileService struct{ engine *engine }

// Show lists a folder or reads a file.
func (s FileService) Show(ctx context.Context, actor Actor, in FileRef) (File, error) {
	actor.Key = "" // An earlier answer would be out of date.
	return s.ask(ctx, actor, "read a session's files", FileSave{FileRef: in}, func() error { return nil })
}

// Save replaces a file's text. It is refused with Conflict if the file has changed since Revision.
func (s FileService) Save(ctx context.Context, actor Actor, in FileSave) (File, error) {
	in.Revision = strings.ToLower(strings.TrimSpace(in.Revision))
	return s.ask(ctx, actor, "edit a session's files", in, func() error {
		switch {
		case len(in.Text) > MaxFileBytes:
			return Errorf(TooLarge, "the text is %d bytes, and a file is limited to 1 MiB", len(in.Text))
		case in.Revision == "":
			return Errorf(Invalid, "a save needs the revision that was read, so that it cannot undo a newer change")
		}
		return nil
	})
}

func (s FileService) ask(ctx context.Context, actor Actor, action string, in FileSave, check func() error) (File, error) {
	order, err := ask(ctx, s.engine, actor, mayOwn, action, in, func(tx *tx) (Order, error) {
		if err := check(); err != nil {
			return Order{}, err
		}
		return tx.fileOrder(in)
	})
	switch {
	case err != nil:
		return File{}, err
	case order.Result.Details == nil || order.Result.Details.File == nil:
		return File{}, Errorf(Unsupported, "bridge %s sent no file; update it", order.Bridge)
	case order.Result.Details.File.Refusal != nil:
		return File{}, order.Result.Details.File.Refusal
	}
	err = s.engine.commit(context.WithoutCancel(ctx), system(), func(tx *tx) error { return tx.Orders.ForgetFile(order.ID) })
	return order.Result.Details.File.File, err
}

func (tx *tx) fileOrder(in FileSave) (Order, error) {
	session, err := tx.sessionFor("files", in.ID)
	if err != nil {
		return Order{}, err
	}
	order := tx.newBridgeOrder(OrderFile, session.Bridge)
	order.File = &FileOrder{Directory: session.Directory, Text: in.Text, Revision: in.Revision}
	order.File.Path, err = pathUnder(session.Directory, in.Path)
	return order, err
}

// pathUnder spells a path relative to a directory, and refuses one that leads out of it.
func pathUnder(directory, typed string) (string, error) {
	if len(typed) > maxPathBytes || strings.ContainsRune(typed, 0) {
		return "", Errorf(Invalid, "%q is not a path", clip(typed, 80))
	}
	if !path.IsAbs(typed) {
		typed = path.Join(directory, typed)
	}
	inner, under := strings.CutPrefix(path.Clean(typed)+"/", strings.TrimSuffix(path.Clean(directory), "/")+"/")
	if !under {
		return "", Errorf(Forbidden, "%s is outside the session's directory, %s", clip(typed, maxSummaryChars), directory)
	}
	return strings.TrimSuffix(inner, "/"), nil
}
