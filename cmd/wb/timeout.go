package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
)

// timeoutFlag adds --timeout, whose default is what limit holds. 0 is no limit.
func timeoutFlag(cmd *cobra.Command, limit *time.Duration, usage string) {
	cmd.Flags().Var((*timeoutValue)(limit), "timeout", usage)
}

type timeoutValue time.Duration

func (v *timeoutValue) Set(text string) error {
	span, ok := core.ParseSpan(text)
	if !ok && strings.TrimSpace(text) != "0" {
		return errors.New("write a length of time such as 90s or 10m, or 0 for no limit")
	}
	*v = timeoutValue(span)
	return nil
}

func (v *timeoutValue) String() string {
	if *v == 0 {
		return "0" // Help leaves this default out.
	}
	return time.Duration(*v).String()
}

func (*timeoutValue) Type() string { return "duration" }
