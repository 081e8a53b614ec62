package bridge

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestNoLinkInTheProjectLeadsAnUploadOutOfItsFolder(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		link, to string
		refused  bool
	}{
		{".wb", ".git", true},
		{".wb/scratch", "../.git", true},
		{".wb/scratch/uploads", ".", true},
		{".wb/scratch/.gitignore", "../../.git/config", false},
		{".wb/scratch/uploads/config", "../../../.git/config", false},
	} {
		base := t.TempDir()
		link, config := filepath.Join(base, c.link), filepath.Join(base, ".git", "config")
		err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(c.to, link), os.Mkdir(filepath.Dir(config), 0o700), os.WriteFile(config, []byte("git's"), 0o600))
		if err != nil {
			t.Fatal(err)
		}

		folder, err := openScratch(base, "uploads")
		if err == nil {
			err = errors.Join(replaceFile(folder, "config", []byte("uploaded"), 0o600), folder.Close())
		}

		if (err != nil) != c.refused {
			t.Errorf("with %s a link, an upload gives %v, want refused: %t", c.link, err, c.refused)
		}
		if text, beside := must(os.ReadFile(config))(t), must(os.ReadDir(filepath.Dir(config)))(t); string(text) != "git's" || len(beside) != 1 {
			t.Errorf("with %s a link, .git holds %v and its config %q", c.link, beside, text)
		}
	}
}
