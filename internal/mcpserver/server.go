// Package mcpserver offers wb's agent verbs as Model Context Protocol tools.
//
// Each call becomes one command line, so a tool has the rules, the short output and the outbox of
// the command that it stands for.
package mcpserver

import (
	"cmp"
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wb/internal/agentenv"
)

// Call is one command line, without "wb", and who runs it. The caller always has a Host, so that
// it is never taken for the person.
type Call struct {
	Args   []string
	Caller agentenv.Agent
}

// Config is what a server needs.
type Config struct {
	Version string
	// Agent is the one that the server's own environment names, if any.
	Agent agentenv.Agent
	// Run gives all that a command printed, and whether it succeeded. It is called concurrently.
	Run func(context.Context, Call) (output string, ok bool)
}

const instructions = "wb holds this project's plan, and the person watches it live. Call brief first, and again after a compaction. " +
	"Done is not accepted: report your work, and someone else accepts it. Never poll: end your turn, and wb wakes you. " +
	"Where output says `wb task claim`, call the tool task with the verb claim, and so on."

// Serve speaks on stdin and stdout until the client hangs up or ctx ends.
func Serve(ctx context.Context, config Config) error {
	s := server{config, mcp.NewServer(&mcp.Implementation{Name: "wb", Version: config.Version}, &mcp.ServerOptions{Instructions: instructions})}
	s.addTools()
	if err := s.mcp.Run(ctx, &mcp.StdioTransport{}); ctx.Err() == nil {
		return err
	}
	return nil
}

type server struct {
	Config
	mcp *mcp.Server
}

// caller works out who makes a call. One Codex process serves many threads, and names the thread
// in each call; the other hosts start a server for each conversation.
func (s server) caller(request *mcp.CallToolRequest) agentenv.Agent {
	if thread, _ := request.Params.Meta["threadId"].(string); strings.TrimSpace(thread) != "" {
		return agentenv.Agent{Host: "codex", NativeID: thread, Variable: "_meta.threadId"}
	}
	agent := s.Agent
	agent.Host, agent.Variable = cmp.Or(agent.Host, "mcp"), cmp.Or(agent.Variable, "an MCP client")
	return agent
}

func (s server) run(ctx context.Context, request *mcp.CallToolRequest, args []string) *mcp.CallToolResult {
	output, ok := s.Run(ctx, Call{Args: args, Caller: s.caller(request)})
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.TrimRight(output, "\n")}}, IsError: !ok}
}
