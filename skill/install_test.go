package skill

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func home(t *testing.T) (string, func(string) string) {
	dir := t.TempDir()
	return dir, func(name string) string { return map[string]string{"HOME": dir}[name] }
}

// did gives the actions of one call as "action path", with paths relative to root.
func did(t *testing.T, root string, call func(func(string) string) ([]File, error), getenv func(string) string) []string {
	t.Helper()
	files, err := call(getenv)
	if err != nil {
		t.Fatal(err)
	}
	var actions []string
	for _, file := range files {
		actions = append(actions, string(file.Action)+" "+strings.TrimPrefix(file.Path, root+"/"))
	}
	return actions
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestInstallDoesWhatFilesSaidAndThenNothing(t *testing.T) {
	dir, getenv := home(t)
	promised := did(t, dir, Files, getenv)
	if entries, _ := os.ReadDir(dir); len(entries) != 0 {
		t.Errorf("Files wrote %v", entries)
	}
	for _, want := range []string{".codex/rules/wb.rules", ".codex/skills/" + Name + "/SKILL.md", ".claude/skills/" + Name + "/references/liaison.md", ".claude/skills/" + callingName + "/SKILL.md"} {
		if !slices.Contains(promised, "create "+want) {
			t.Errorf("Files = %q, want it to create %s", promised, want)
		}
	}
	if got := did(t, dir, Install, getenv); !slices.Equal(got, promised) {
		t.Errorf("Install = %q, want %q", got, promised)
	}
	if got := append(did(t, dir, Files, getenv), did(t, dir, Install, getenv)...); got != nil {
		t.Errorf("once installed, Files and Install = %q, want nothing", got)
	}
}

func TestTheHostsOwnVariablesAreHonoured(t *testing.T) {
	dir := t.TempDir()
	env := map[string]string{"CODEX_HOME": dir + "/x", "CLAUDE_CONFIG_DIR": dir + "/y"}
	getenv := func(name string) string { return env[name] }
	did(t, dir, Install, getenv)
	for _, path := range []string{"x/rules/wb.rules", "x/skills/" + Name + "/SKILL.md", "y/skills/" + Name + "/SKILL.md"} {
		if _, err := os.Stat(filepath.Join(dir, path)); err != nil {
			t.Error(err)
		}
	}

	delete(env, "CODEX_HOME")
	if _, err := Install(getenv); err == nil || !strings.Contains(err.Error(), "set HOME") {
		t.Errorf("Install with no home = %v, want it to ask for one", err)
	}
}

func TestAnOlderVersionsFilesAreReplacedOrRemoved(t *testing.T) {
	dir, getenv := home(t)
	did(t, dir, Install, getenv)
	page, retired := ".codex/skills/"+Name+"/SKILL.md", ".codex/skills/"+Name+"/references/retired.md"
	dotfile := filepath.Join(dir, "dotfile.md")
	write(t, dotfile, seal(page, []byte("older\n")))
	write(t, filepath.Join(dir, retired), seal(retired, []byte("older\n")))
	if err := os.Remove(filepath.Join(dir, page)); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(dotfile, filepath.Join(dir, page)); err != nil {
		t.Fatal(err)
	}

	if got, want := did(t, dir, Install, getenv), []string{"update " + page, "remove " + retired}; !slices.Equal(got, want) {
		t.Errorf("Install = %q, want %q", got, want)
	}
	if got := string(read(t, dotfile)); !strings.HasPrefix(got, "---\nname: "+Name) {
		t.Errorf("the link's target = %q, want the new page", got)
	}
}

func TestWhatThePersonChangedIsKeptAndNamed(t *testing.T) {
	dir, getenv := home(t)
	did(t, dir, Install, getenv)
	page, notes, rule := ".claude/skills/"+Name+"/SKILL.md", ".claude/skills/"+Name+"/notes.md", ".codex/rules/wb.rules"
	theirs := map[string]string{
		page:  strings.Replace(string(read(t, filepath.Join(dir, page))), "Never poll", "Poll", 1),
		notes: "",
		rule:  string(read(t, filepath.Join(dir, rule))) + "# mine\n",
	}
	for path, content := range theirs {
		write(t, filepath.Join(dir, path), []byte(content))
	}
	kept := []string{"keep " + page, "keep " + notes, "keep " + rule}

	if got := did(t, dir, Files, getenv); got != nil {
		t.Errorf("Files = %q, want nothing to change", got)
	}
	if got := did(t, dir, Install, getenv); !slices.Equal(got, kept) {
		t.Errorf("Install = %q, want %q", got, kept)
	}
	got := slices.DeleteFunc(did(t, dir, Uninstall, getenv), func(action string) bool { return strings.HasPrefix(action, "remove ") })
	if !slices.Equal(got, kept) {
		t.Errorf("Uninstall, removals aside = %q, want %q", got, kept)
	}

	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if want, ok := theirs[path]; err == nil && !entry.IsDir() && (!ok || string(read(t, filepath.Join(dir, path))) != want) {
			t.Errorf("%s is left, and is not as the person wrote it", path)
		}
		delete(theirs, path)
		return err
	})
	if err != nil || len(theirs) > 0 {
		t.Errorf("the person's files %q are gone (%v)", theirs, err)
	}
	if _, err := os.Stat(filepath.Join(dir, ".codex/skills", Name)); !os.IsNotExist(err) {
		t.Errorf("the emptied folder is still there (%v)", err)
	}
}
