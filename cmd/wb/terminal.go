package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"wb/core"
)

func (a *app) interactive() bool { return !a.json && isTerminal(os.Stdin) && isTerminal(os.Stdout) }

// confirm takes enter for yes. With no terminal the answer is no.
func (a *app) confirm(question string) bool {
	if !a.interactive() || a.agent.inside() {
		return false
	}
	fmt.Fprint(a.out.w, question, " [Y/n] ")
	if a.out.flush() != nil {
		return false
	}
	answers := bufio.NewScanner(os.Stdin)
	return answers.Scan() && slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(answers.Text())))
}

// editor is the person's own, or vi on a terminal. instead says what to do with neither.
func (a *app) editor(instead string) (string, error) {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	if editor == "" && !a.interactive() {
		return "", core.Errorf(core.Invalid, "editing needs a terminal; without one %s", instead)
	}
	return cmp.Or(editor, "vi"), nil
}

// runEditor goes through the shell, since an editor may be named with arguments.
func runEditor(ctx context.Context, editor, path string) error {
	edit := exec.CommandContext(ctx, "/bin/sh", "-c", editor+` "$0"`, path)
	edit.Stdin, edit.Stdout, edit.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := edit.Run(); err != nil {
		return core.Errorf(core.Invalid, "the editor ended with %v, so nothing was saved", err)
	}
	return nil
}
