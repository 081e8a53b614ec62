package outbox

import (
	"os"
	"path/filepath"
)

// RememberEpoch notes the database that answered, for entries that are written while it is away.
func (o Outbox) RememberEpoch(epoch string) { o.remember("epoch", epoch) }

// RememberDirectory notes the directory of an author's session, under which it may read a report
// from a file while the server is away.
func (o Outbox) RememberDirectory(author Author, dir string) {
	o.remember(author.lane()+".directory", dir)
}

// Directory is what RememberDirectory was last told, or empty.
func (o Outbox) Directory(author Author) string { return o.recall(author.lane() + ".directory") }

// remember ignores a failure, since a home that cannot be written to takes no entries either.
func (o Outbox) remember(name, value string) {
	if value != "" && value != o.recall(name) {
		_ = o.put(name, []byte(value))
	}
}

func (o Outbox) recall(name string) string {
	value, _ := os.ReadFile(filepath.Join(o.dir, name))
	return string(value)
}
