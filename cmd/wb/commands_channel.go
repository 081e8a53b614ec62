package main

import "github.com/spf13/cobra"

func (a *app) channelCommands() []*cobra.Command { return nil }
