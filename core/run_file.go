package core

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
)

const sharedFolder = "uploads"

// SharedFile is an upload that lies on a bridge's machine, for prompts to name by its Path.
type SharedFile struct {
	Name, Path, Bridge string
	Size               int64
	// Upload is the id of its bytes.
	Upload string
}

// FileShare is a file to share. It goes to the bridge of Agent, or if there is no such agent to any that is online.
type FileShare struct {
	Name, Agent string
	Data        []byte `json:"-"`
}

// ShareFile has a bridge write a file where its agents can read it. A name that is taken gets a number.
func (s RunService) ShareFile(ctx context.Context, actor Actor, in FileShare) (SharedFile, error) {
	const action = "share a file"
	bytes := Upload{Data: in.Data}.receipt()
	order, err := ask(ctx, s.engine, actor, mayWork, action, []any{in, bytes}, func(tx *tx) (_ Order, err error) {
		if err := tx.requireCaller(action); err != nil {
			return Order{}, err
		}
		file := SharedFile{Upload: bytes.ID, Size: bytes.Size}
		if file.Name, err = tx.freeFileName(in.Name); err != nil {
			return Order{}, err
		}
		bridge, err := tx.bridgeOfAgent(in.Agent)
		if err != nil && !isRefusal(err) {
			return Order{}, err
		}
		order, err := tx.sharedFolderOrder(bridge)
		if err != nil {
			return order, err
		}
		file.Bridge, order.Scratch.Put = order.Bridge, &Attachment{ID: bytes.ID, Name: file.Name}
		return order, cmp.Or(tx.Uploads.Put(bytes, in.Data), tx.Runs.PutSharedFile(&file))
	})
	if err != nil {
		return SharedFile{}, err
	}
	return read(ctx, s.engine, actor, mayWork, action, func(tx *tx) (SharedFile, error) { return valueOf(tx.sharedFile(order.Scratch.Put.Name)) })
}

// SharedFiles lists the shared files by name.
func (s RunService) SharedFiles(ctx context.Context, actor Actor, _ None) ([]SharedFile, error) {
	return read(ctx, s.engine, actor, mayRead, "list shared files", func(tx *tx) ([]SharedFile, error) { return tx.Runs.SharedFiles() })
}

// SharedBytes gives a shared file as it was uploaded.
func (s RunService) SharedBytes(ctx context.Context, actor Actor, in Ref) ([]byte, error) {
	return read(ctx, s.engine, actor, mayRead, "download a file", func(tx *tx) ([]byte, error) {
		file, err := tx.sharedFile(in.ID)
		if err != nil {
			return nil, err
		}
		return tx.Uploads.Data(file.Upload)
	})
}

// UnshareFile has a shared file deleted from its bridge's machine.
func (s RunService) UnshareFile(ctx context.Context, actor Actor, in Ref) (None, error) {
	const action = "delete a shared file"
	_, err := ask(ctx, s.engine, actor, mayWork, action, in, func(tx *tx) (Order, error) {
		file, err := tx.sharedFile(in.ID)
		if err = cmp.Or(tx.requireCaller(action), err); err != nil {
			return Order{}, err
		}
		order, err := tx.sharedFolderOrder(file.Bridge)
		if err == nil {
			order.Scratch.Remove = file.Name
		}
		return order, err
	})
	return None{}, err
}

func (tx *tx) sharedFile(name string) (*SharedFile, error) {
	file, err := tx.Runs.SharedFile(name)
	if err == nil && (file == nil || file.Path == "") {
		err = Errorf(NotFound, "no file %q is shared", clip(name, 60))
	}
	return file, err
}

// sharedFolderOrder begins an order for a bridge that is online: the one named, or else any.
func (tx *tx) sharedFolderOrder(bridge string) (Order, error) {
	bridges, err := tx.Bridges.List()
	if err != nil {
		return Order{}, err
	}
	i := slices.IndexFunc(bridges, func(b Bridge) bool { return b.Status == BridgeOnline && b.ID == cmp.Or(bridge, b.ID) })
	if i < 0 {
		return Order{}, Errorf(Conflict, "files lie on the agents' machine, and its bridge is offline; start it with `wb up`, then try again")
	}
	order := tx.newBridgeOrder(OrderScratch, bridges[i].ID)
	order.Scratch = &ScratchOrder{Folder: sharedFolder}
	return order, nil
}

// freeFileName keeps of a name its last part, with nothing that a shell or a path would read.
func (tx *tx) freeFileName(given string) (string, error) {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, given[strings.LastIndexAny(given, `/\`)+1:])
	if strings.Trim(name, ".") == "" || len(name) > 200 {
		return "", Errorf(Invalid, "%q cannot name a file; use a plain name of up to 200 bytes", clip(given, 60))
	}
	extension := path.Ext(strings.TrimLeft(name, "."))
	for n, free := 1, name; ; n++ {
		if taken, err := tx.Runs.SharedFile(free); err != nil || taken == nil {
			return free, err
		}
		free = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(name, extension), n, extension)
	}
}

// learnOfSharedFile records what became of an order for the shared folder, whose path is empty if it failed.
func (tx *tx) learnOfSharedFile(asked *ScratchOrder, folder string) error {
	switch {
	case asked.Put == nil && folder == "":
		return nil
	case asked.Put == nil:
		return tx.Runs.DeleteSharedFile(asked.Remove)
	case folder == "":
		return tx.Runs.DeleteSharedFile(asked.Put.Name)
	}
	file, err := tx.Runs.SharedFile(asked.Put.Name)
	if err != nil || file == nil {
		return err
	}
	file.Path = path.Join(folder, file.Name)
	return tx.Runs.PutSharedFile(file)
}
