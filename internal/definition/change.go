package definition

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"wb/core"
)

// Change creates, edits or deletes a definition for the server, and gives it as it then is, or last was.
// It writes nothing that starts a program. A refusal is a *core.Error, and has changed nothing.
func (l Library) Change(order core.DefinitionOrder) (core.Definition, error) {
	if order.Verb == core.DefinitionVerbCreate {
		return l.create(order)
	}
	folders := l.Folders()
	i := slices.IndexFunc(folders, func(f Folder) bool { return f.Dir != "" && f.Dir == order.Folder })
	switch {
	case i < 0:
		return core.Definition{}, core.Errorf(core.NotFound, "%s is no longer there", order.Folder)
	case order.Revision != "" && order.Revision != folders[i].Revision():
		return core.Definition{}, core.Errorf(core.Conflict, "%s has changed since it was read; read it again, so that neither change is lost", order.Folder)
	case order.Verb == core.DefinitionVerbEdit:
		return l.edit(folders[i], order)
	case order.Verb == core.DefinitionVerbDelete:
		return l.Parse(folders[i]).Definition, discard(folders[i])
	}
	return core.Definition{}, core.Errorf(core.Unsupported, "this bridge cannot %.20s a definition; update it", order.Verb)
}

func (l Library) create(order core.DefinitionOrder) (core.Definition, error) {
	name := order.Persona.Name
	i := slices.IndexFunc(l.Shelves, func(s Shelf) bool { return s.Scope == order.Scope })
	if i < 0 {
		return core.Definition{}, core.Errorf(core.Conflict, "the bridge has no %s folder; for a project, add it to `directories` in config.toml", order.Scope)
	}
	if !slices.Contains(kinds(), order.Kind) || !filepath.IsLocal(name) || filepath.Base(name) != name || strings.HasPrefix(name, ".") {
		return core.Definition{}, core.Errorf(core.Invalid, "%.70q cannot name the folder of a definition", name)
	}
	for _, f := range l.Folders() {
		if f.Kind == order.Kind && f.Scope == order.Scope && (strings.EqualFold(handle(f.Name), name) || strings.EqualFold(l.Parse(f).Name, name)) {
			return core.Definition{}, core.Errorf(core.Conflict, "%s is there already; edit it, or choose another name", f.Dir)
		}
	}
	empty := Folder{Kind: order.Kind, Scope: order.Scope, Name: name, Dir: filepath.Join(l.Shelves[i].folderOf(order.Kind), name)}
	var extras map[string]string
	if len(order.Files) == 0 {
		order.Files, extras = template(order.Kind, order.Persona)
	} else {
		order.Files = renamed(order.Kind, order.Files, name)
	}
	next, err := l.changed(empty, order)
	if err != nil {
		return core.Definition{}, err
	}
	if err := os.MkdirAll(filepath.Dir(next.Dir), 0o750); err != nil {
		return core.Definition{}, err
	}
	// It appears whole or not at all.
	draft, err := os.MkdirTemp(filepath.Dir(next.Dir), ".new")
	if err != nil {
		return core.Definition{}, err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := errors.Join(write(draft, next.Files, nil), write(draft, extras, nil), os.Chmod(draft, 0o750)); err != nil {
		return core.Definition{}, err
	}
	return l.Parse(next).Definition, os.Rename(draft, next.Dir)
}

func (l Library) edit(f Folder, order core.DefinitionOrder) (core.Definition, error) {
	next, err := l.changed(f, order)
	if err != nil {
		return core.Definition{}, err
	}
	written := maps.Clone(next.Files)
	maps.DeleteFunc(written, func(name, text string) bool { old, had := f.Files[name]; return had && old == text })
	removed := slices.DeleteFunc(slices.Collect(maps.Keys(f.Files)), func(name string) bool { _, kept := next.Files[name]; return kept })
	return l.Parse(next).Definition, write(f.Dir, written, removed)
}

// changed gives the folder as an order would leave it. A fault that was there before, in a file that
// the order leaves alone, does not stand in its way, so that broken files can be mended one by one.
func (l Library) changed(f Folder, order core.DefinitionOrder) (Folder, error) {
	before, next := l.Parse(f), f
	next.Files, next.Unreadable = map[string]string{}, maps.Clone(f.Unreadable)
	maps.Copy(next.Files, f.Files)
	var touched []string
	touch := func(name string) (string, error) {
		if i := slices.IndexFunc(before.Files, func(file core.DefinitionFile) bool { return strings.EqualFold(file.Path, name) }); i >= 0 {
			if name = before.Files[i].Path; before.Files[i].Private {
				return "", core.Errorf(core.Conflict, "%s may define servers of its own, so it is edited only on its own machine", before.at(name))
			}
		}
		if partOf(f.Kind, name) == noPart {
			return "", core.Errorf(core.Invalid, "%.80q is not a file of this %s; it has %s", name, f.Kind, layout(f.Kind))
		}
		touched = append(touched, before.at(name))
		delete(next.Unreadable, name)
		return name, nil
	}
	for _, name := range order.Remove {
		name, err := touch(name)
		if _, had := next.Files[name]; err != nil || !had {
			return f, cmp.Or(err, core.Errorf(core.NotFound, "%s has no file %s", f.Dir, name))
		}
		delete(next.Files, name)
	}
	for _, file := range order.Files {
		name, err := touch(file.Path)
		if err != nil {
			return f, err
		}
		next.Files[name] = file.Text
	}
	after := l.Parse(next)
	for _, file := range after.Files {
		if file.Private && slices.Contains(touched, after.at(file.Path)) && (after.MCPServers != nil || after.Fault() == nil) {
			return f, core.Errorf(core.Forbidden, "through wb an mcp.json can only name servers that the bridge's config.toml lists; %s", serversShape)
		}
	}
	after.Problems = slices.DeleteFunc(after.Problems, func(p core.FileProblem) bool {
		return !slices.Contains(touched, p.File) && slices.Contains(before.Problems, p)
	})
	if err := after.Fault(); err != nil {
		return f, fmt.Errorf("nothing was saved, since then %w", err)
	}
	return next, nil
}

func layout(kind core.DefinitionKind) string {
	return map[core.DefinitionKind]string{
		core.DefinitionAgent: "AGENT.md, mcp.json and skills/NAME/SKILL.md",
		core.DefinitionCrew:  "CREW.md, agents/NAME.md, mcp.json and skills/NAME/SKILL.md",
		core.DefinitionSkill: "only SKILL.md",
	}[kind]
}

// write replaces files only once all of them are ready, and follows no link out of dir.
func write(dir string, files map[string]string, removed []string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	var ready []*renameio.PendingFile
	defer func() {
		for _, file := range ready {
			_ = file.Cleanup()
		}
	}()
	for name, text := range files {
		if err := root.MkdirAll(path.Dir(name), 0o750); err != nil {
			return err
		}
		file, err := renameio.NewPendingFile(name, renameio.WithRoot(root), renameio.WithPermissions(0o640), renameio.WithExistingPermissions())
		if err != nil {
			return err
		}
		ready = append(ready, file)
		if _, err := file.WriteString(text); err != nil {
			return err
		}
	}
	for _, file := range ready {
		err = errors.Join(err, file.CloseAtomicallyReplace())
	}
	for _, name := range removed {
		err = errors.Join(err, root.Remove(name))
	}
	return err
}

// discard moves a folder to its shelf's trash, since it may hold files that wb never showed.
func discard(f Folder) error {
	trash := filepath.Join(filepath.Dir(filepath.Dir(f.Dir)), "trash")
	if err := os.MkdirAll(trash, 0o750); err != nil {
		return err
	}
	if err := write(trash, map[string]string{".gitignore": "*\n"}, nil); err != nil {
		return err
	}
	err := os.Rename(f.Dir, filepath.Join(trash, fmt.Sprintf("%s-%s-%s", f.Kind, f.Name, time.Now().UTC().Format("20060102-150405.000"))))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
