package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"wb/core"
)

// newWorkspace makes files from their texts, and links from "-> target". Their paths are relative to the root.
func newWorkspace(t *testing.T, files map[string]string) Workspace {
	t.Helper()
	t.Parallel()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	root := filepath.Join(dir, "app")
	for name, text := range files {
		path := filepath.Join(root, name)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o700)
		}
		if target, isLink := strings.CutPrefix(text, "-> "); err == nil && isLink {
			err = os.Symlink(strings.ReplaceAll(target, "$ROOT", root), path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o750)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	home := filepath.Join(root, "state", "home")
	return Workspace{Root: root, Sealed: []string{home, ""}, Worktrees: filepath.Join(home, "worktrees"), Mask: strings.NewReplacer("hunter2", "[masked]").Replace}
}

func show(t *testing.T, w Workspace, path string) core.File {
	t.Helper()
	file, err := w.Show(path)
	if err != nil {
		t.Fatalf("Show(%q): %v", path, err)
	}
	return file
}

func onDisk(w Workspace, path string) string {
	text, _ := os.ReadFile(filepath.Join(w.Root, path))
	return string(text)
}

func TestNothingOutsideOrSealedIsReadOrSaved(t *testing.T) {
	const text = "as it was"
	files := map[string]string{
		"out": "-> ../outside", "absolute": "-> $ROOT/../outside", "up": "-> ..", "hook": "-> .git/hooks/pre-commit", "home": "-> state/home",
		".codex": "-> settings/codex", "inside": "-> $ROOT/src/main.go",
	}
	for _, path := range []string{
		"../outside", ".git/hooks/pre-commit", ".git/worktrees/x/HEAD", "sub/.GIT", ".claude/settings.json", "sub/.mcp.json", "opencode.json", "settings/codex/config.toml",
		"state/home/token", "state/home/worktrees/T-1/.git", "state/home/worktrees/T-1/main.go", ".claude/worktrees/x/main.go", "src/main.go", ".gitignore",
	} {
		files[path] = text
	}
	w := newWorkspace(t, files)

	for _, path := range []string{
		"../outside", "out", "absolute", "up/outside", "hook", ".git/hooks/pre-commit", ".git/worktrees/x/HEAD", "sub/.GIT", ".claude/settings.json", "sub/.mcp.json",
		"opencode.json", ".codex/config.toml", "settings/codex/config.toml", "state/home/token", "home/token", "state/home/worktrees/T-1/.git",
	} {
		_, readErr := w.Show(path)
		_, saveErr := w.Save(path, "changed", revisionOf(text))
		if core.CodeOf(readErr) != core.Forbidden || core.CodeOf(saveErr) != core.Forbidden || onDisk(w, path) != text {
			t.Errorf("%s: Show = %v, Save = %v, and it holds %q; want both forbidden", path, readErr, saveErr, onDisk(w, path))
		}
	}
	for _, path := range []string{"inside", ".gitignore", ".claude/worktrees/x/main.go"} {
		if _, err := w.Save(path, "changed", show(t, w, path).Revision); err != nil || onDisk(w, path) != "changed" {
			t.Errorf("Save(%s) = %v, and it holds %q", path, err, onDisk(w, path))
		}
	}
	if onDisk(w, "src/main.go") != "changed" {
		t.Error("a save replaced a link, and not its target")
	}
	project := w.Root
	w.Root = filepath.Join(w.Worktrees, "T-1")
	show(t, w, "main.go")
	for _, w.Root = range []string{filepath.Join(project, ".git", "hooks"), filepath.Join(project, "state", "home")} {
		if _, err := w.Show(""); core.CodeOf(err) != core.Forbidden {
			t.Errorf("a session in %s: Show = %v, want it forbidden", w.Root, err)
		}
	}
}

func TestAFolderListsWhatCannotBeOpenedWithTheReason(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"b.txt": "hi", "Z/x": "", "a.bin": "\xff", ".git/HEAD": "", "gone": "-> nowhere", "linked": "-> Z", "huge": strings.Repeat("x", core.MaxFileBytes+1),
	})
	if err := syscall.Mkfifo(filepath.Join(w.Root, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}

	var got []string
	for _, entry := range show(t, w, "").Entries {
		_, err := w.Show(entry.Path)
		if got = append(got, fmt.Sprintf("%s:%t:%s", entry.Name, entry.Folder, core.CodeOf(err))); (err != nil) != (entry.Why != "") {
			t.Errorf("%s is listed with %q, and opening it gives %v", entry.Name, entry.Why, err)
		}
	}

	want := "[.git:true:forbidden linked:true: Z:true: a.bin:false: b.txt:false: gone:false:not_found huge:false:too_large pipe:false:invalid]"
	if fmt.Sprint(got) != want {
		t.Errorf("entries = %v\nwant %s", got, want)
	}
	if file := show(t, w, "a.bin"); file.Kind != core.FileBinary || file.Editable || file.Text != "" {
		t.Errorf("a binary file = %+v", file)
	}
}

func TestASaveOverANewerChangeIsRefused(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "first"})
	read := show(t, w, "a")

	var saved atomic.Int32
	var savers sync.WaitGroup
	for i := range 8 {
		savers.Go(func() {
			if _, err := w.Save("a", fmt.Sprint("text ", i), read.Revision); err == nil {
				saved.Add(1)
			} else if core.CodeOf(err) != core.Conflict {
				t.Errorf("Save = %v, want a conflict", err)
			}
		})
	}
	savers.Wait()

	again, err := w.Save("a", onDisk(w, "a"), read.Revision)
	if saved.Load() != 1 || err != nil || again.Revision != show(t, w, "a").Revision || len(show(t, w, "").Entries) != 1 {
		t.Errorf("%d saves were taken and repeating the winner gave %+v, %v; want one, the same revision and no file left over", saved.Load(), again, err)
	}
}

func TestASaveKeepsWhatThePersonCannotSee(t *testing.T) {
	w := newWorkspace(t, map[string]string{"windows": "\ufeffa\r\nb\r\n", "mixed": "a\r\nb\n", "secret": "key=hunter2\n"})
	before, _ := os.Stat(filepath.Join(w.Root, "windows"))

	for path, c := range map[string][2]string{"windows": {"a\nc\n", "\ufeffa\r\nc\r\n"}, "mixed": {"a\r\nc\n", "a\r\nc\n"}} {
		if _, err := w.Save(path, c[0], show(t, w, path).Revision); err != nil || onDisk(w, path) != c[1] {
			t.Errorf("Save(%s) = %v, and it holds %q, want %q", path, err, onDisk(w, path), c[1])
		}
	}

	if after, _ := os.Stat(filepath.Join(w.Root, "windows")); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
	secret := show(t, w, "secret")
	if _, err := w.Save("secret", secret.Text, revisionOf("key=hunter2\n")); secret.Text != "key=[masked]\n" || secret.Editable || core.CodeOf(err) != core.Forbidden {
		t.Errorf("a file with a secret = %+v, and saving it = %v; want it masked and refused", secret, err)
	}
}
