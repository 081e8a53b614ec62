package bridge

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyDirectoriesInsideAnAllowedOneAreUsed(t *testing.T) {
	t.Parallel()
	root := must(filepath.EvalSymlinks(t.TempDir()))(t)
	app := root + "/app"
	err := errors.Join(
		os.MkdirAll(app+"/sub", 0o700), os.Mkdir(app+"-secret", 0o700), os.WriteFile(app+"/file", nil, 0o600),
		os.Symlink(app+"-secret", app+"/out"), os.Symlink(app, root+"/alias"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for wanted, want := range map[string]string{
		"": app, app: app, app + "/sub/": app + "/sub", root + "/alias/sub": app + "/sub",
		root: "", app + "-secret": "", app + "/out": "", app + "/../app-secret": "", app + "/file": "", app + "/absent": "", ".": "",
	} {
		got, err := allowedDirectory(wanted, []string{root + "/alias", ""})
		if got != want || (err == nil) != (want != "") {
			t.Errorf("allowedDirectory(%q) = %q, %v; want %q", wanted, got, err, want)
		}
	}
	if got, err := allowedDirectory("", nil); err == nil {
		t.Errorf("with nothing allowed, allowedDirectory = %q, want a refusal", got)
	}
}
