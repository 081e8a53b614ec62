package importer

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/textfile"
)

// backlogFolder is a Backlog.md project.
type backlogFolder struct {
	dir    string
	config fields
}

// backlogFile is one of its Markdown files. Folder is the part of its path that says what it is.
type backlogFile struct {
	where, folder string
	document
}

// findBacklog takes a project, its Backlog.md folder or the tasks folder in that. It gives nil if there is none.
func findBacklog(path string) (*backlogFolder, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	// A config at the project's root names the folder, which can lie at any depth.
	for project := path; ; project = filepath.Dir(project) {
		config, err := readConfig(firstThatExists(project, "backlog.config.yml"))
		if err != nil {
			return nil, err
		}
		dir := filepath.Join(project, cmp.Or(config.one("backlog_directory"), "backlog"))
		if config != nil && firstThatExists(dir, ".") != "" && (path == project || path == dir || path == filepath.Join(dir, "tasks")) {
			return &backlogFolder{dir, config}, nil
		}
		if project == filepath.Dir(project) {
			break
		}
	}
	candidates := []string{filepath.Join(path, "backlog"), filepath.Join(path, ".backlog"), path}
	if filepath.Base(path) == "tasks" {
		candidates = append(candidates, filepath.Dir(path))
	}
	for _, dir := range candidates {
		if firstThatExists(dir, "tasks", "completed", "milestones") != "" || dir != path && firstThatExists(dir, "config.yml") != "" {
			config, err := readConfig(firstThatExists(dir, "config.yml", "config.yaml"))
			return &backlogFolder{dir, config}, err
		}
	}
	return nil, nil
}

func readConfig(path string) (fields, error) {
	if path == "" {
		return nil, nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	return parseFields(path, text, 0)
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	text, err := textfile.Read(file, path, core.MaxImportRowBytes)
	return strings.ReplaceAll(text, "\r", "\n"), err
}

// list finds the Markdown files, milestones first, and in each folder by the numbers in their names.
func (b *backlogFolder) list() (files []backlogFile, err error) {
	for _, folder := range []string{"milestones", "tasks", "completed", "decisions", "drafts", "docs", "archive"} {
		err := filepath.WalkDir(filepath.Join(b.dir, folder)+"/", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".md") && !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, backlogFile{where: strings.TrimPrefix(path, b.dir+"/"), folder: folder})
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, unreadable(filepath.Join(b.dir, folder), err)
		}
	}
	rank := map[string]int{"milestones": -3, "tasks": -2, "completed": -2, "decisions": -1}
	slices.SortStableFunc(files, func(x, y backlogFile) int {
		return cmp.Or(cmp.Compare(rank[x.folder], rank[y.folder]), slices.Compare(numbersOf(x.nameID()), numbersOf(y.nameID())))
	})
	return files, nil
}

// skipped reports whether the file is left out whatever it holds.
func (f *backlogFile) skipped() bool {
	return f.folder == "archive" || f.folder == "docs" || f.folder == "drafts"
}

// nameID is the id that starts the file's name.
func (f *backlogFile) nameID() string {
	name := filepath.Base(f.where)
	id, _, _ := strings.Cut(strings.TrimSuffix(name, filepath.Ext(name)), " ")
	return id
}

// numbersOf gives 2 and 1 for TASK-002.1, and nil for what is no id.
func numbersOf(id string) (numbers []int) {
	for part := range strings.SplitSeq(strings.TrimSpace(id[strings.LastIndex(id, "-")+1:]), ".") {
		number, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// withinLimits goes by the files' sizes, before any is held in memory. Reading says what is wrong with one that has none.
func (b *backlogFolder) withinLimits(files []backlogFile) error {
	if len(files) > core.MaxImportRows {
		return core.ImportTooManyRows()
	}
	var size int64
	for _, file := range files {
		if info, err := os.Stat(filepath.Join(b.dir, file.where)); err == nil && !file.skipped() {
			size += info.Size()
		}
	}
	if size > core.MaxImportBytes {
		return core.ImportTooLarge()
	}
	return nil
}

// backlog reads every file before it writes a row, since a link may spell an id in any of several ways.
func (t translation) backlog(b *backlogFolder) error {
	files, err := b.list()
	if err != nil {
		return err
	}
	if len(files) == 0 && b.config == nil {
		return core.Errorf(core.Invalid, "%s holds no Markdown files of Backlog.md", b.dir)
	}
	if err := b.withinLimits(files); err != nil {
		return err
	}
	project := backlogProject{statuses: b.config["statuses"], prefix: cmp.Or(b.config.one("task_prefix"), "task"), ids: map[string]string{}, milestones: map[string]string{}}
	for i := range files {
		if err := project.read(b.dir, &files[i]); err != nil {
			return core.Errorf(core.CodeOf(err), "nothing was imported: %v", err)
		}
		t.Progress(int64(i+1), int64(len(files)))
	}
	for i := range files {
		row := project.row(&files[i])
		row.Origin.Scope = cmp.Or(t.Project, b.config.one("project_name"))
		if err := t.put(row); err != nil {
			return err
		}
	}
	return nil
}
