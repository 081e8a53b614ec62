package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/shell"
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

// requireEditor refuses where only vi is left, and it has no terminal. instead says what to do then.
func (a *app) requireEditor(instead string) error {
	if os.Getenv("VISUAL") == "" && os.Getenv("EDITOR") == "" && !a.interactive() {
		return core.Errorf(core.Invalid, "editing needs a terminal; without one %s", instead)
	}
	return nil
}

func runEditor(ctx context.Context, path string) error {
	edit := shell.Editor(ctx, os.Getenv, path)
	edit.Stdin, edit.Stdout, edit.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := edit.Run(); err != nil {
		return core.Errorf(core.Invalid, "the editor ended with %v, so nothing was saved", err)
	}
	return nil
}
