package demo

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"strings"

	"wb/core"
)

// sample holds an attachment, and the diff of each task that has a check: a file's path on a line, then its hunks.
//
//go:embed sample
var sample embed.FS

// commit makes up the id of the commit that something stands for.
func commit(of ...any) string { return fmt.Sprintf("%.20x", sha256.Sum256(fmt.Append(nil, of...))) }

// git is what the sample's repository answers.
func (s *stage) git(order *core.GitOrder) *core.GitResult {
	tip := commit("the tip of ", order.Branch)
	switch order.Action {
	case core.GitStart:
		return &core.GitResult{Directory: "/sample/worktrees/" + order.Task.String(), From: "main"}
	case core.GitDiff:
		files := s.diff(order.Task)
		return &core.GitResult{Diff: &core.Diff{Status: core.DiffReady, Commit: order.Commit, Base: tip, Files: files, FilesTotal: len(files)}}
	case core.GitCheck, core.GitIntegrate:
		return &core.GitResult{Check: s.check(order, tip)}
	default:
		return &core.GitResult{}
	}
}

func (s *stage) check(order *core.GitOrder, tip string) *core.CheckOutcome {
	outcome := &core.CheckOutcome{Status: core.CheckPassed, Branch: order.Branch, Commit: order.Commit, Tip: tip, Merge: commit(order.Commit, tip)}
	if outcome.Branch == "" {
		outcome.Branch = "main"
	}
	switch {
	case order.Action == core.GitIntegrate:
		outcome.Status = core.CheckMerged
	case order.Task.String() == s.ids["flaky"]:
		outcome.Status, outcome.ExitCode, outcome.Seconds = core.CheckFailed, new(1), new(71.4)
		outcome.Output = "--- FAIL: TestShutdown (0.50s)\n    server_test.go:91: the server still runs\nFAIL\tpapers/api/server\t68.2s\n"
	default:
		outcome.ExitCode, outcome.Seconds = new(0), new(12.3)
		outcome.Output = "ok  \tpapers/api\t2.1s\nok  \tpapers/index\t6.4s\nok  \tpapers/query\t0.3s\nok  \tpapers/text/zh\t1.8s\n"
	}
	return outcome
}

func (s *stage) diff(task core.TaskID) (files []core.DiffFile) {
	for line := range strings.Lines(s.read(s.keys[task.String()] + ".diff")) {
		if !strings.ContainsAny(line[:1], "@+- ") {
			files = append(files, core.DiffFile{Path: strings.TrimSpace(line)})
			continue
		}
		file := &files[len(files)-1]
		switch file.Patch += line; line[0] {
		case '+':
			file.Added++
		case '-':
			file.Removed++
		}
	}
	return files
}

func (s *stage) read(name string) string {
	data, err := sample.ReadFile("sample/" + name)
	if s.err == nil {
		s.err = err
	}
	return string(data)
}

func (s *stage) upload(who, name string) core.Attachment {
	file := act(s, s.wb.Messages.Upload, s.actors[who], core.Upload{MediaType: "text/plain; charset=utf-8", Data: []byte(s.read(name))})
	return core.Attachment{ID: file.ID, Name: name}
}

// startInWorktree gives a task a worktree, and an executor of this name.
func (s *stage) startInWorktree(key, executor string) {
	if s.err != nil {
		return
	}
	// Starting waits for the bridge, which this goroutine plays.
	started := make(chan error, 1)
	go func() {
		_, err := s.wb.Checks.Start(s.ctx, s.actors[person], core.TaskStart{ID: s.ids[key], Host: "codex", Name: executor})
		started <- err
	}()
	s.serve(orderWait)
	if err := <-started; s.err == nil {
		s.err = err
	}
	s.actors[executor] = s.started(executor)
}
