package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func everyCommand(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, everyCommand(child)...)
	}
	return all
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	call, word := regexp.MustCompile(`\bwb\b[^<>)]*`), regexp.MustCompile(`"[^"]*"|\S+`)
	for _, cmd := range everyCommand(new(app).rootCommand()) {
		for example := range strings.SplitSeq(cmd.Example, "\n") {
			words := word.FindAllString(call.FindString(example), -1)
			if len(words) == 0 || !strings.Contains(example, cmd.CommandPath()) {
				t.Errorf("%s has the example %q, want one of its own", cmd.CommandPath(), example)
				continue
			}
			found, rest, err := new(app).rootCommand().Find(words[1:])
			if err == nil {
				err = found.ParseFlags(rest)
			}
			if err == nil {
				err = found.ValidateArgs(found.Flags().Args())
			}
			if err != nil {
				t.Errorf("example %q: %v", example, err)
			}
		}
	}
}

func TestOnlyListsTakeAStatus(t *testing.T) {
	for _, cmd := range everyCommand(new(app).rootCommand()) {
		if cmd.Flags().Lookup("status") != nil && cmd.Name() != "list" {
			t.Errorf("%s has --status, but only a verb may change a status", cmd.CommandPath())
		}
	}
}

func TestListsTakeTheSameFlags(t *testing.T) {
	for _, cmd := range everyCommand(new(app).rootCommand()) {
		has := func(flag string) bool { return cmd.Flags().Lookup(flag) != nil }
		path := cmd.CommandPath()
		if cmd.Name() == "list" && path != "wb file list" && (!has("limit") || !has("cursor")) {
			t.Errorf("%s lacks --limit or --cursor", path)
		}
		if has("status") && !has("all") && path != "wb message list" {
			t.Errorf("%s has --status, so it should list what is open, and the rest with --all", path)
		}
	}
}
