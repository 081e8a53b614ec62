package mcpserver

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A model reads these in every turn, so only the common fields are here; the tool wb has the rest.
func (s server) addTools() {
	addTool[struct{}](s, "brief", "Who you are, what you hold and what to do next. Call it first.")
	addTool[inbox](s, "inbox", "Read the notices that wait for you. With the verb ack, mark them handled.")
	addTool[task](s, "task", "Tasks. Verbs: list, ready, show id, claim [id], progress id text [eta], block id why, unblock id, "+
		"report id summary [commit], note id text, handoff id to [text], unclaim id, add title, edit id, accept id evidence, "+
		"reject id why, cancel id, reopen id, relay id, graph. A report made while the server is away is stored, and sent later.")
	addTool[decision](s, "decision", "Cards that only the person answers; end your turn, and the outcome wakes you. Verbs: add title "+
		"(with options, or questions, or an operation to approve), list, show id, revise id, accept id, return id why, "+
		"implemented id, forward id, withdraw id, archive id, relay id (option or text: what the person told you).")
	addTool[version](s, "version", "Versions. Verbs: list, add name, show name, edit name, release name.")
	addTool[session](s, "session", "Agents' conversations. Verbs: list, attach [name] (give this conversation its identity), test name, show name, history name.")
	addTool[send](s, "send", "Queue a message for another session. It does not wait for a reply.")
	addTool[escalate](s, "escalate", "Send a matter one level up the chain of command.")
	addTool[dispatch](s, "dispatch", "Hand work to a session or an agent, as controller or deputy. It gives a receipt; end your turn, and the result wakes you.")
	addTool[schedule](s, "schedule", "Send a session a text at set times. Verbs: add text (with at, every or cron), list, show id, logs id, "+
		"edit id, pause id, resume id, run id, remove id.")
	addTool[spec](s, "spec", "Markdown that the person signs off; the outcome wakes you. A plan lists its tasks in a ```yaml tasks block, as for apply. "+
		"Verbs: add name text, revise name text, submit name, show name, list, comment name text.")
	mcp.AddTool(s.mcp, &mcp.Tool{Name: "wb", Description: "Any agent verb, as the arguments of the wb command: also apply, request, message, " +
		"events, incident, notices, outbox, target, pause, resume, status. Add --help for a verb's flags."},
		func(ctx context.Context, request *mcp.CallToolRequest, in commandArguments) (*mcp.CallToolResult, any, error) {
			return s.run(ctx, request, in.Args), nil, nil
		})
}

type commandArguments struct {
	Args []string `json:"args"`
}

type inbox struct {
	Verb string   `json:"verb,omitempty" wb:"verb"`
	IDs  []string `json:"ids,omitempty" wb:"argument"`
}

type task struct {
	Verb     string   `json:"verb" wb:"verb"`
	ID       string   `json:"id,omitempty" wb:"argument"`
	Title    string   `json:"title,omitempty" wb:"argument add"`
	Text     string   `json:"text,omitempty" wb:"argument"`
	Summary  string   `json:"summary,omitempty" jsonschema:"what changed, how you checked it, what you did not check"`
	Commit   string   `json:"commit,omitempty"`
	Why      string   `json:"why,omitempty"`
	Evidence string   `json:"evidence,omitempty" jsonschema:"what you saw when you checked it yourself"`
	ETA      string   `json:"eta,omitempty" jsonschema:"2h, 17:30 or a date"`
	To       string   `json:"to,omitempty"`
	Body     string   `json:"body,omitempty"`
	Criteria string   `json:"criteria,omitempty"`
	Version  string   `json:"version,omitempty"`
	Needs    []string `json:"needs,omitempty"`
	Assign   string   `json:"assign,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Priority *int     `json:"priority,omitempty" jsonschema:"0 (first) to 4"`
	Status   string   `json:"status,omitempty" jsonschema:"for list"`
	Search   string   `json:"search,omitempty" jsonschema:"for list"`
}

type decision struct {
	Verb      string     `json:"verb" wb:"verb"`
	ID        string     `json:"id,omitempty" wb:"argument"`
	Title     string     `json:"title,omitempty" wb:"argument add"`
	Context   string     `json:"context,omitempty"`
	Options   []option   `json:"options,omitempty"`
	Recommend int        `json:"recommend,omitempty" jsonschema:"an option's number, from 1"`
	Questions []question `json:"questions,omitempty"`
	Operation string     `json:"operation,omitempty"`
	Impact    string     `json:"impact,omitempty"`
	Rollback  string     `json:"rollback,omitempty"`
	Tasks     []string   `json:"tasks,omitempty" jsonschema:"those that wait for the choice"`
	Expires   string     `json:"expires,omitempty"`
	Editorial bool       `json:"editorial,omitempty" jsonschema:"a revision of wording only"`
	Why       string     `json:"why,omitempty"`
	Option    int        `json:"option,omitempty"`
	Text      string     `json:"text,omitempty" wb:"argument"`
}

// A label and a prompt are pointers so that even an empty one is passed on, and refused.
type option struct {
	Label       *string `json:"label" wb:"option"`
	Consequence string  `json:"consequence,omitempty"`
}

type question struct {
	Prompt    *string  `json:"prompt" wb:"question"`
	Options   []option `json:"options,omitempty"`
	Recommend int      `json:"recommend,omitempty"`
}

type version struct {
	Verb string `json:"verb" wb:"verb"`
	Name string `json:"name,omitempty" wb:"argument"`
	Goal string `json:"goal,omitempty"`
	Due  string `json:"due,omitempty"`
}

type session struct {
	Verb string `json:"verb" wb:"verb"`
	Name string `json:"name,omitempty" wb:"argument"`
	Role string `json:"role,omitempty"`
}

type send struct {
	Session string `json:"session" wb:"argument"`
	Text    string `json:"text" wb:"argument"`
}

type escalate struct {
	Kind        string `json:"kind" jsonschema:"blocker, conflict, scope, acceptance or major"`
	Text        string `json:"text" wb:"argument"`
	Task        string `json:"task,omitempty"`
	Correlation string `json:"correlation,omitempty" jsonschema:"that of an escalation which you pass on"`
	Urgent      bool   `json:"urgent,omitempty"`
}

type dispatch struct {
	Agent  string `json:"agent" wb:"argument"`
	Text   string `json:"text" wb:"argument"`
	Expect string `json:"expect,omitempty" jsonschema:"what the answer should hold"`
	Cwd    string `json:"cwd,omitempty"`
	Spec   bool   `json:"spec,omitempty" jsonschema:"require a spec for sign-off"`
	Rounds int    `json:"rounds,omitempty"`
}

type schedule struct {
	Verb    string `json:"verb" wb:"verb"`
	ID      string `json:"id,omitempty" wb:"argument"`
	Text    string `json:"text,omitempty" wb:"argument add"`
	At      string `json:"at,omitempty" jsonschema:"2h, 17:30 or 2026-12-30 09:00"`
	Every   string `json:"every,omitempty"`
	Cron    string `json:"cron,omitempty"`
	Zone    string `json:"zone,omitempty"`
	Session string `json:"session,omitempty" jsonschema:"yours if absent"`
	Agent   string `json:"agent,omitempty"`
	Missed  string `json:"missed,omitempty" jsonschema:"run_once or skip"`
	Tell    string `json:"tell,omitempty" jsonschema:"creator or person"`
}

type spec struct {
	Verb    string `json:"verb" wb:"verb"`
	Name    string `json:"name,omitempty" wb:"argument"`
	Text    string `json:"text,omitempty" wb:"argument"`
	File    string `json:"file,omitempty" jsonschema:"in place of text"`
	For     string `json:"for,omitempty" jsonschema:"a plan's spec"`
	Submit  bool   `json:"submit,omitempty"`
	ReplyTo int    `json:"reply_to,omitempty"`
}
