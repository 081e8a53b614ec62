package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"wb/core"
	"wb/internal/home"
	"wb/internal/shell"
	"wb/internal/snapshot"
	"wb/skill"
	"wb/store"
)

func (d *doctor) checkModes() {
	h := d.home
	paths := []string{h.Dir, h.ConfigFile(), h.TokenFile(core.OwnerTokenName), h.Database(), h.Snapshots(), h.Config.DataDir, h.Config.TLSKey}
	tokens := filepath.Dir(h.TokenFile(core.BridgeTokenName))
	entries, _ := os.ReadDir(tokens)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(tokens, entry.Name()))
	}
	var open []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
			open = append(open, shell.Quote(path))
		}
	}
	if open == nil {
		d.note("file modes", findingOK, "only you can read the home, the tokens and the data", "")
		return
	}
	d.note("file modes", findingFailed, "other users have access to what is private", "chmod go-rwx "+strings.Join(open, " "))
}

func (d *doctor) checkDisk() {
	dir := d.home.DataDir()
	switch disk := home.FilesystemAt(dir); {
	case disk.Shared:
		d.note("filesystem", findingFailed, dir+" is on "+disk.Name+", where a database can be corrupted", d.home.MoveCommand(d.home.LocalDataDir()))
	case disk.Volatile:
		d.note("filesystem", findingWarning, dir+" is held in memory, and is lost at the next boot", d.home.MoveCommand(d.home.LocalDataDir()))
	case disk.Name == "":
		d.note("filesystem", findingUnknown, "wb cannot tell whether "+dir+" is on a local disk", "")
	default:
		d.note("filesystem", findingOK, dir+" is on "+disk.Name, "")
	}
}

func (d *doctor) checkDatabase(ctx context.Context) {
	h := d.home
	if err := checkNotVanished(h); err != nil {
		d.note("database", findingFailed, err.Error(), h.Command("restore"))
		return
	}
	if !h.HasDatabase() {
		d.note("database", findingWarning, "there is none yet", h.Command("up"))
		return
	}
	if home.FilesystemAt(h.DataDir()).Shared {
		d.note("database", findingUnknown, "it is not safe to open where it lies", "")
		return
	}
	err := store.Check(ctx, h.Database())
	switch refusal, ok := errors.AsType[*core.Error](err); {
	case ok && refusal.Storage:
		d.note("database", findingFailed, refusal.Message, "make "+shell.Quote(h.DataDir())+" writable, and make room there")
	case core.CodeOf(err) == core.Unsupported:
		d.note("database", findingFailed, err.Error(), "use the wb that wrote it, or a newer one")
	case err != nil:
		d.note("database", findingFailed, err.Error(), h.Command("restore"))
	default:
		d.note("database", findingOK, h.Database()+" is whole", "")
	}
	switch files, err := snapshot.List(h.Snapshots()); {
	case err != nil:
		d.note("snapshots", findingFailed, err.Error(), "chmod u+rwx "+shell.Quote(h.Snapshots()))
	case len(files) == 0:
		d.note("snapshots", findingWarning, "there is none yet", h.Command("backup"))
	default:
		d.note("snapshots", findingOK, "the newest is of "+when(files[0].At), "")
	}
}

func (d *doctor) checkCertificate() {
	settings := d.home.Config
	if settings.TLSCert == "" {
		return
	}
	fix := d.home.Command("init --tls-cert FILE --tls-key FILE") + ", then `wb restart`"
	switch certificate, err := loadCertificate(settings.TLSCert, settings.TLSKey); {
	case err != nil:
		d.note("certificate", findingFailed, err.Error(), fix)
	case time.Now().After(certificate.Leaf.NotAfter):
		d.note("certificate", findingFailed, "it expired on "+when(certificate.Leaf.NotAfter), fix)
	default:
		d.note("certificate", findingOK, "valid until "+when(certificate.Leaf.NotAfter), "")
	}
}

func (d *doctor) checkSkill() {
	files, err := skill.Files(os.Getenv)
	stale := map[string]string{}
	for _, file := range files {
		id := "skill"
		if filepath.Ext(file.Path) == ".rules" {
			id = "sandbox rule"
		}
		stale[id] = file.Path
	}
	for _, id := range []string{"skill", "sandbox rule"} {
		switch {
		case err != nil:
			d.note(id, findingFailed, err.Error(), "mend that, then run `wb skill install`")
		case stale[id] != "":
			d.note(id, findingFailed, stale[id]+" is missing or out of date", "wb skill install")
		default:
			d.note(id, findingOK, "`wb skill install` has nothing to change", "")
		}
	}
}
