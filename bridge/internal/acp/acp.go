// Package acp drives managed sessions of any agent that speaks the Agent Client
// Protocol, each through a process of its own.
package acp

import "wb/bridge/internal/host"

// Presets returns the agents that wb knows by name.
func Presets() []host.Driver {
	return []host.Driver{
		opencode().driver(),
		qwen().driver(),
		(&dialect{name: "gemini", install: "npm install -g @google/gemini-cli", args: []string{"--acp"}}).driver(),
		(&dialect{name: "kiro", program: "kiro-cli", install: "the installer at https://kiro.dev/downloads", args: []string{"acp"}}).driver(),
	}
}

// Driver returns the host for an agent that the bridge's config names. Its
// Spec.Command is the whole command line that makes it speak the protocol.
func Driver(name string) host.Driver { return (&dialect{name: name}).driver() }

// A dialect is what wb knows of an agent beyond what the protocol lets it declare.
type dialect struct {
	name, program, install string
	// args put the program in protocol mode.
	args []string
	// prepare returns the arguments and variables that give the agent the session's
	// instructions, and make it ask before it changes anything. Without it the
	// instructions travel in a prompt, and what the agent asks is up to the agent.
	prepare func(host.Spec) (args, env []string, err error)
	// directories returns where it has conversations, if it lists only one directory's at a time.
	directories func(env []string) []string
	// compact is the command that summarises the context.
	compact string
	// reports lists what the agent is known to send, which no handshake declares.
	reports []host.Ability
	// forgetsAlways says that an "always" answer lasts only as long as the process.
	forgetsAlways bool
	// countsLastCall says that a turn's usage covers only its last call of the model.
	countsLastCall bool
	// titledByName says that a tool call's first title is the name of its tool.
	titledByName bool
}

func (d *dialect) driver() host.Driver {
	return host.Driver{
		Name: d.name, Program: d.program, Install: d.install,
		Open: d.open, Probe: d.probe, Discover: d.discover, Models: d.models, Archive: d.archive, Delete: d.delete,
	}
}
