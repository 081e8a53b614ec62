package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/agentenv"
	"wb/internal/mcpserver"
	"wb/skill"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the agent verbs as MCP tools, on stdin and stdout",
		Long: `Serve the agent verbs as Model Context Protocol tools, on stdin and stdout. A host starts this; a managed
session has it already. Each call is made as the conversation that it comes from, never as the person.`,
		Example: "wb mcp",
	}
	oneCall := cmd.Flags().Bool("call", false, "")
	_ = cmd.Flags().MarkHidden("call")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if a.server != "" || a.tokenFile != "" {
			return core.Errorf(core.Invalid, "`wb mcp` serves agents, so it takes no --server or --token-file; set WB_TOKEN_FILE for a session's token")
		}
		if *oneCall {
			return a.runToolCall()
		}
		program, err := os.Executable()
		if err != nil {
			return fmt.Errorf("find wb's own program: %w", err)
		}
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		return mcpserver.Serve(ctx, mcpserver.Config{Version: buildVersion(), Agent: agentenv.Find(os.Getenv), Run: a.toolRunner(program)})
	}
	return cmd
}

// toolRunner gives each call a process of its own, so calls share no state and a cancelled one
// ends. The call goes through stdin, which takes text of any length and hides it from ps.
func (a *app) toolRunner(program string) func(context.Context, mcpserver.Call) (string, bool) {
	args := []string{"mcp", "--call"}
	if a.workbench != "" {
		args = append(args, "--workbench", a.workbench)
	}
	if a.as != "" {
		args = append(args, "--as", a.as)
	}
	return func(ctx context.Context, call mcpserver.Call) (string, bool) {
		input, err := json.Marshal(call)
		if err != nil {
			return err.Error(), false
		}
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Stdin = bytes.NewReader(input)
		output, err := cmd.CombinedOutput()
		if err != nil && len(output) == 0 {
			return fmt.Sprint("run wb: ", err), false
		}
		return string(output), err == nil
	}
}

func (a *app) runToolCall() error {
	var call mcpserver.Call
	if err := json.NewDecoder(os.Stdin).Decode(&call); err != nil || call.Caller.Host == "" || call.Caller.Variable == "" {
		return core.Errorf(core.Invalid, "--call is for `wb mcp` itself")
	}
	if len(call.Args) > 0 && call.Args[0] == "wb" {
		call.Args = call.Args[1:]
	}
	workbench, as := a.workbench, a.as
	root := a.rootCommand()
	a.workbench, a.as, a.toolCall = workbench, as, true
	a.agent = agent{host: call.Caller.Host, nativeID: call.Caller.NativeID, variable: call.Caller.Variable}
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if err := refuseAsTool(cmd); err != nil {
			return err
		}
		return refuseEmptyFlags(cmd, args)
	}
	root.SetArgs(append([]string{}, call.Args...))
	return root.Execute()
}

// refuseAsTool holds a tool to the agent verbs, since a host runs it outside its sandbox and unasked.
func refuseAsTool(cmd *cobra.Command) error {
	words := strings.TrimPrefix(cmd.CommandPath(), "wb ") + " "
	if !slices.ContainsFunc(skill.AgentVerbs(), func(verb string) bool { return strings.HasPrefix(words, verb+" ") }) {
		return core.Errorf(core.Forbidden, "`%s` is not an agent verb, so no tool runs it; see `%[1]s --help`, or ask the person to run it", cmd.CommandPath())
	}
	if cmd.Flags().Changed("follow") {
		return core.Errorf(core.Invalid, "a tool cannot --follow; end your turn, and wb wakes you when something concerns you")
	}
	return nil
}
