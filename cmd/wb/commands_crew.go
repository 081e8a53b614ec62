package main

import "github.com/spf13/cobra"

func (a *app) crewCommands() []*cobra.Command { return nil }
