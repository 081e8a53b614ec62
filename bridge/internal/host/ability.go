package host

// Ability is something that not every host can do.
type Ability string

// The abilities, each with the part of a driver that provides it.
const (
	AbilityStream      Ability = "stream"      // Progress.Text, before the turn ends
	AbilityPrompts     Ability = "prompts"     // Spec.Ask
	AbilityReadOnly    Ability = "read_only"   // PermissionReadOnly is enforced
	AbilityMCP         Ability = "mcp"         // Spec.MCP
	AbilityRecall      Ability = "recall"      // Conversation.Recall can find a turn
	AbilitySteer       Ability = "steer"       // Steerer
	AbilityFork        Ability = "fork"        // Forker
	AbilityRewind      Ability = "rewind"      // Rewinder
	AbilityCompact     Ability = "compact"     // Compacter
	AbilityRename      Ability = "rename"      // Renamer
	AbilityArchive     Ability = "archive"     // Driver.Archive
	AbilityDelete      Ability = "delete"      // Driver.Delete
	AbilityModels      Ability = "models"      // Driver.Models and Spec.Model
	AbilityEffort      Ability = "effort"      // Spec.Effort
	AbilityInspect     Ability = "inspect"     // Inspector
	AbilityAttachments Ability = "attachments" // FileRunner
	AbilityUsage       Ability = "usage"       // Progress.Usage
	AbilitySteps       Ability = "steps"       // Progress.Steps
	AbilityDiscover    Ability = "discover"    // Driver.Discover
	AbilityOpen        Ability = "open"        // Driver.OpenCommand
	AbilityAttach      Ability = "attach"      // Driver.Attach
	AbilityMirror      Ability = "mirror"      // Attached.Read
	AbilityWithdraw    Ability = "withdraw"    // Withdrawer
	AbilityRestart     Ability = "restart"     // QueueRestarter
)

// Abilities lists them all, in the order in which they are shown.
func Abilities() []Ability {
	return []Ability{
		AbilityStream, AbilityPrompts, AbilityReadOnly, AbilityMCP, AbilityRecall, AbilitySteer, AbilityFork, AbilityRewind,
		AbilityCompact, AbilityRename, AbilityArchive, AbilityDelete, AbilityModels, AbilityEffort, AbilityInspect,
		AbilityAttachments, AbilityUsage, AbilitySteps, AbilityDiscover, AbilityOpen, AbilityAttach, AbilityMirror,
		AbilityWithdraw, AbilityRestart,
	}
}

// Probed is what an installed program says of itself.
type Probed struct {
	Version string
	// Can lists what this version does. Cannot gives the reason for each of the rest.
	Can    []Ability
	Cannot map[Ability]string
	// AlsoAttached lists those of stream, usage, inspect and rename that work on an Attached too.
	AlsoAttached []Ability
	// Login is empty if it cannot be told without calling a model.
	Login Login
}

// Login is whether a host has credentials for its model. Only a turn proves that they work.
type Login string

// The known states of a login.
const (
	LoginPresent Login = "present"
	LoginMissing Login = "missing"
)
