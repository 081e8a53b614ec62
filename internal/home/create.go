package home

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gofrs/flock"

	"wb/core"
	"wb/internal/config"
)

// Changes are settings to save. One that is absent stays as it is.
type Changes struct {
	Bind, Hostname, DataDir *string
	TLSCert, TLSKey         *string
	Remote                  *config.Remote
	Port                    *int
	// Projects and Directories are added to those that the config has.
	Projects, Directories []string
}

// Init makes the home at dir, or completes the one that is there, and saves the changes. It never
// replaces a token, and is safe to run from several processes at once.
func Init(dir string, changes Changes) (*Home, error) {
	if changes.Bind != nil {
		if err := config.CheckBind(*changes.Bind); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the workbench's home: %w", err)
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the workbench's home private: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "init.lock"))
	// Some shared filesystems have no locks, and their homes must still be told of a local disk.
	if err := lock.Lock(); err != nil && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.ENOLCK) {
		return nil, fmt.Errorf("lock the workbench's home: %w", err)
	}
	defer func() { _ = lock.Close() }()

	h, err := Open(dir)
	fresh := errors.Is(err, fs.ErrNotExist)
	if fresh {
		h = &Home{Dir: dir}
	} else if err != nil {
		return nil, err
	}
	values, err := h.settings(changes, fresh)
	if err != nil {
		return nil, err
	}
	// The config is written last, so whoever finds it also finds the tokens.
	for _, name := range []string{core.OwnerTokenName, core.BridgeTokenName} {
		if missing(h.TokenFile(name)) {
			if err := WriteSecret(h.TokenFile(name), core.NewSecret()); err != nil {
				return nil, err
			}
		}
	}
	if len(values) > 0 {
		if err := config.Set(h.ConfigFile(), values); err != nil {
			return nil, err
		}
	}
	if h, err = Open(dir); err != nil {
		return nil, err
	}
	return h, h.MakeDataDir()
}

func (h *Home) settings(changes Changes, fresh bool) (map[string]any, error) {
	values := map[string]any{}
	for key, value := range map[string]*string{"bind": changes.Bind, "hostname": changes.Hostname, "tls_cert": changes.TLSCert, "tls_key": changes.TLSKey} {
		if value != nil {
			values[key] = *value
		}
	}
	if remote := changes.Remote; remote != nil {
		values["remote.url"], values["remote.name"] = remote.URL, remote.Name
		if remote.WB != h.Config.Remote.WB {
			values["remote.wb"] = remote.WB
		}
		if remote.CAFile != h.Config.Remote.CAFile {
			values["remote.ca_file"] = remote.CAFile
		}
	}
	if changes.Port != nil {
		values["port"] = *changes.Port
	} else if fresh {
		values["port"] = h.freePort()
	}
	if changes.DataDir != nil && *changes.DataDir != h.DataDir() {
		if err := h.checkMove(*changes.DataDir); err != nil {
			return nil, err
		}
		values["data_dir"] = *changes.DataDir
	}
	extend := func(key string, paths, more []string) {
		for _, path := range more {
			if !slices.Contains(paths, path) {
				paths = append(slices.Clip(paths), path)
				values[key] = paths
			}
		}
	}
	extend("projects", h.Config.Projects, changes.Projects)
	extend("directories", h.Config.Directories, changes.Directories)
	return values, nil
}

// SaveConfig replaces the config with text, if that is valid and holds for this machine.
func (h *Home) SaveConfig(text string) error {
	settings, err := config.Parse(h.ConfigFile(), text)
	if err != nil {
		return err
	}
	next := &Home{Dir: h.Dir, Config: settings}
	if settings.Bind != h.Config.Bind {
		err = config.CheckBind(settings.Bind)
	}
	// Where the old config could not be read, there is no telling that the directory has changed.
	if err == nil && next.DataDir() != h.DataDir() && h.Config.Bind != "" {
		err = h.checkMove(next.DataDir())
	}
	if err == nil && next.Connected() && !h.Connected() && next.HasDatabase() {
		err = core.Errorf(core.Conflict, "this workbench has a database of its own, which remote.url would hide; see `wb connect --help`")
	}
	if err != nil {
		return err
	}
	return config.Save(h.ConfigFile(), text)
}

// checkMove refuses a data directory that would leave the database behind, share another's, or not be local.
func (h *Home) checkMove(dataDir string) error {
	if !missing(h.Database()) && missing(filepath.Join(dataDir, filepath.Base(h.Database()))) {
		return core.Errorf(core.Conflict, "this workbench already has a database; move it with `%s`", h.MoveCommand(dataDir))
	}
	if !missing(h.Database()) && resolved(dataDir) != resolved(h.DataDir()) {
		return core.Errorf(core.Conflict, "this workbench already has a database, and %s holds another; choose an empty directory", dataDir)
	}
	for _, other := range h.neighbours() {
		if resolved(other.DataDir()) == resolved(dataDir) {
			return core.Errorf(core.Conflict, "workbench %s keeps its data in %s; choose another directory", other.Name(), dataDir)
		}
	}
	if disk := FilesystemAt(dataDir); disk.Shared {
		return h.refuseShared(dataDir, disk)
	}
	return makeDataDir(dataDir)
}

// MakeDataDir makes the data directory if it is not there, as on a node that has not seen it.
func (h *Home) MakeDataDir() error { return makeDataDir(h.DataDir()) }

func makeDataDir(dir string) error {
	if parent := userDir(localRoot); filepath.Dir(dir) == parent {
		if err := makeUserDir(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return core.Errorf(core.Invalid, "the data directory cannot be made: %v", err)
	}
	return nil
}

// freePort also passes over the ports of workbenches that are not running now.
func (h *Home) freePort() int {
	neighbours := h.neighbours()
	for port := config.DefaultPort; port < config.DefaultPort+1000; port++ {
		if slices.ContainsFunc(neighbours, func(other *Home) bool { return other.Config.Port == port }) {
			continue
		}
		probe := config.Config{Bind: config.DefaultBind, Port: port}
		if listener, err := net.Listen("tcp", probe.Address()); err == nil {
			_ = listener.Close()
			return port
		}
	}
	return config.DefaultPort
}

// neighbours lists the user's other workbenches, as far as they can be read.
func (h *Home) neighbours() []*Home {
	survey, _ := Look(Project{})
	return slices.DeleteFunc(survey.All, func(other *Home) bool { return other.Dir == h.Dir })
}
