package main

import "github.com/spf13/cobra"

func (a *app) scheduleCommands() []*cobra.Command { return nil }
