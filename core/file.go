package core

import "time"

// MaxFileBytes is the size of the largest workspace file that is read or saved.
const MaxFileBytes = MaxTextBytes

// FileKind is what a path in a workspace holds.
type FileKind string

// The kinds of file. One that is not UTF-8 text is binary, and its bytes are not sent.
const (
	FileFolder FileKind = "folder"
	FileText   FileKind = "text"
	FileBinary FileKind = "binary"
)

// File is a file or folder under a session's directory, as its bridge found it.
type File struct {
	// Path is relative to the session's directory, which is itself "". Parent is the path one up.
	Path       string    `json:"path"`
	Parent     string    `json:"parent"`
	Kind       FileKind  `json:"kind"`
	Size       int64     `json:"size"`
	ModifiedAt time.Time `json:"modified_at"`
	// Entries holds the first 2,000 of a folder's EntriesTotal, folders first.
	Entries      []FileEntry `json:"entries,omitempty"`
	EntriesTotal int         `json:"entries_total,omitempty"`
	Text         string      `json:"text,omitempty"`
	// Revision names this content, for a save.
	Revision string `json:"revision,omitempty"`
	// Editable says that a save would be taken. Of a file that is not, Why gives the reason.
	Editable bool   `json:"editable"`
	Why      string `json:"why,omitempty"`
}

// FileEntry is one name in a folder. Of a symbolic link it describes the target.
type FileEntry struct {
	Name       string    `json:"name"`
	Path       string    `json:"path"`
	Folder     bool      `json:"folder"`
	Link       bool      `json:"link,omitempty"`
	Size       int64     `json:"size"`
	ModifiedAt time.Time `json:"modified_at,omitzero"`
	// Why is set if it cannot be opened.
	Why string `json:"why,omitempty"`
}

// FileRef names a path in the workspace of the session ID.
type FileRef struct {
	ID   string `json:"id"`
	Path string `json:"path,omitempty" doc:"relative to the session's directory; that directory if absent"`
}

// FileSave replaces a file's text, if it is still at Revision. The file keeps its byte order mark and CRLF line ends.
type FileSave struct {
	FileRef
	Text     string `json:"text"`
	Revision string `json:"revision"`
}

// FileOrder asks a bridge to read Path under Directory or, with a Revision, to save Text there.
type FileOrder struct {
	Directory string `json:"directory"`
	Path      string `json:"path"`
	Text      string `json:"text,omitempty"`
	Revision  string `json:"revision,omitempty"`
}

// FileResult answers a FileOrder with the file, or with why the bridge will not touch it.
type FileResult struct {
	File    File   `json:"file,omitzero"`
	Refusal *Error `json:"refusal,omitempty"`
}
