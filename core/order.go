package core

import "time"

// OrderKind is what an order asks. A bridge answers one that it does not know with OrderUnsupported.
type OrderKind string

// The kinds of order.
const (
	// OrderStart creates the session's conversation on its host.
	OrderStart OrderKind = "start"
	// OrderDeliver runs one turn, first creating the conversation if the session has none.
	OrderDeliver OrderKind = "deliver"
	// OrderStop ends the turn of Message, or keeps it from starting. That message's deliver
	// order then ends as OrderCancelled, unless it had already ended.
	OrderStop OrderKind = "stop"
	// OrderAnswerPrompt answers a host's request for permission. It never waits behind a message.
	OrderAnswerPrompt OrderKind = "answer"
	// OrderRelease stops any turn of a session that was archived, archives the conversation on its
	// host, and ends its processes.
	OrderRelease OrderKind = "release"
	// OrderAttach says that a session is attached: check its conversation, and mirror it.
	OrderAttach OrderKind = "attach"
	// OrderDetach says that the conversation in the order is no longer the session's: end its
	// processes, stop mirroring it and forget it, but leave it on the host as it is.
	OrderDetach OrderKind = "detach"
	// OrderSteer puts Message into the running turn of Turn. It is OrderDone once the host has
	// taken it, and OrderNotSent if that turn is over. It never waits behind a message.
	OrderSteer OrderKind = "steer"
	// OrderFork creates the session's conversation as a copy of From's.
	OrderFork OrderKind = "fork"
	// OrderRewind drops the turn of Message and all after it: the last Drop turns, after the Keep
	// that wb knows of. The bridge sends nothing, and ignores Message.Text. It may give a new NativeID.
	OrderRewind  OrderKind = "rewind"
	OrderCompact OrderKind = "compact"
	// OrderRename gives the conversation the session's name on its host.
	OrderRename OrderKind = "rename"
	OrderDelete OrderKind = "delete"
	// OrderOpen lets go of the conversation, and gives the Command that opens it in the host's own interface.
	OrderOpen OrderKind = "open"
	// OrderRestartQueue and OrderInspect never wait behind a message.
	OrderRestartQueue OrderKind = "restart_queue"
	OrderInspect      OrderKind = "inspect"
	// OrderModels and OrderDiscover concern a host: of their Session only Host is set.
	OrderModels   OrderKind = "models"
	OrderDiscover OrderKind = "discover"
	// Each of these carries the field of its name, and is answered in the one of OrderDetails. It needs
	// no Session, and never waits behind a message.
	OrderGit        OrderKind = "git"
	OrderFile       OrderKind = "file"
	OrderDefinition OrderKind = "definition"
	OrderScratch    OrderKind = "scratch"
	OrderPost       OrderKind = "post"
)

// Order is one thing that the server asks of a bridge. A bridge gets each unsettled order again,
// oldest first, whenever it connects.
type Order struct {
	ID      string        `json:"id"`
	Kind    OrderKind     `json:"kind"`
	Bridge  string        `json:"bridge"`
	Session OrderSession  `json:"session"`
	Message *OrderMessage `json:"message,omitempty"`
	Answer  *OrderAnswer  `json:"answer,omitempty"`
	Turn    *OrderMessage `json:"turn,omitempty"`
	From    *OrderSession `json:"from,omitempty"`
	Keep    int           `json:"keep,omitempty"`
	Drop    int           `json:"drop,omitempty"`
	// Recall, on a deliver order, forbids sending: say from the journal and the host's history what
	// became of the message, or OrderUnknown.
	Recall bool `json:"recall,omitempty"`

	Git        *GitOrder        `json:"git,omitempty"`
	File       *FileOrder       `json:"file,omitempty"`
	Definition *DefinitionOrder `json:"definition,omitempty"`
	Scratch    *ScratchOrder    `json:"scratch,omitempty"`
	Post       *PostOrder       `json:"post,omitempty"`
}

// OrderAnswer is the answer to a PromptOpen. Why, if present, is for the agent to hear.
type OrderAnswer struct {
	Prompt  string  `json:"prompt"`
	Verdict Verdict `json:"verdict"`
	Why     string  `json:"why,omitempty"`
}

// OrderSession is the session that an order concerns, as it stood when the order was made.
type OrderSession struct {
	ID   SessionID   `json:"id,omitzero"`
	Mode SessionMode `json:"mode"`
	Name string      `json:"name"`
	Role Role        `json:"role"`
	Host string      `json:"host"`
	// Agent is the definition, on the bridge's own machine, whose instructions and tools it gets.
	Agent string `json:"agent,omitempty"`
	// NativeID is empty until the result of some order has named it.
	NativeID string `json:"native_id,omitempty"`
	// Directory is empty if the bridge is to choose.
	Directory string `json:"directory,omitempty"`
	// Instructions tell the agent who it is. The host gives them as system text, never as a turn.
	Instructions string `json:"instructions,omitempty"`
	// Model and Effort are empty for the host's own defaults.
	Model  string `json:"model,omitempty"`
	Effort string `json:"effort,omitempty"`
	// MirrorStartAt is when, by the server's clock, an attached session's mirror starts; zero for all
	// its history. ShowSteps says that its tool steps are wanted too.
	MirrorStartAt time.Time `json:"mirror_start_at,omitzero"`
	ShowSteps     bool      `json:"show_steps,omitempty"`
}

// OrderMessage is the message to deliver or stop. Text is exactly what the model is to see.
type OrderMessage struct {
	ID          MessageID    `json:"id"`
	UUID        string       `json:"uuid"`
	Text        string       `json:"text,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	WakeUp      bool         `json:"wake_up,omitempty"`
}

// OrderOutcome is how far an order has come.
type OrderOutcome string

// The outcomes of an order. OrderWaiting and OrderDelivered do not settle it, and
// OrderUnknown settles a deliver order only with HostIdle.
const (
	// OrderWaiting says that the message's turn has not started, and Wait and Why explain that.
	OrderWaiting OrderOutcome = "waiting"
	// OrderDelivered says that the host has taken the message, and the turn is not over.
	OrderDelivered OrderOutcome = "delivered"
	OrderDone      OrderOutcome = "done"
	OrderFailed    OrderOutcome = "failed"
	// OrderNotSent says that the message surely did not reach the host, and that trying again may
	// help. The server does so, within a bound, by a new order for the same message.
	OrderNotSent     OrderOutcome = "not_sent"
	OrderCancelled   OrderOutcome = "cancelled"
	OrderUnknown     OrderOutcome = "unknown"
	OrderUnsupported OrderOutcome = "unsupported"
)

// OrderResult is a bridge's word on an order. Posting one twice changes nothing, and a later
// result can settle a message that is unknown.
type OrderResult struct {
	ID      string       `json:"id"`
	Outcome OrderOutcome `json:"outcome"`
	// NativeID and Directory, if present, are recorded on the session.
	NativeID  string `json:"native_id,omitempty"`
	Directory string `json:"directory,omitempty"`
	// Reply is all the visible text of the turn. Past 1 MiB its middle is cut, with a mark.
	Reply string `json:"reply,omitempty"`
	// Problem can come with any outcome. Why explains it, or any outcome but success.
	Problem  Problem `json:"problem,omitempty"`
	Why      string  `json:"why,omitempty"`
	HostIdle bool    `json:"host_idle,omitempty"`
	Wait     Wait    `json:"wait,omitempty"`
	// ResetsAt, with ProblemRateLimited, holds all of the host's sessions until then.
	ResetsAt time.Time `json:"resets_at,omitzero"`
	// Usage is this turn's alone.
	Usage   *TurnUsage    `json:"usage,omitempty"`
	Details *OrderDetails `json:"details,omitempty"`
}

// OrderDetails is what only some kinds of order give: a turn its Steps, and each of the rest the order of its name.
type OrderDetails struct {
	Steps      []Step       `json:"steps,omitempty"`
	Command    []string     `json:"command,omitempty" doc:"from an order to open"`
	Models     []Model      `json:"models,omitempty"`
	Discovered []Discovered `json:"discovered,omitempty"`
	Inspection Inspection   `json:"inspection,omitzero"`

	Git        *GitResult        `json:"git,omitempty"`
	File       *FileResult       `json:"file,omitempty"`
	Definition *DefinitionResult `json:"definition,omitempty"`
	Scratch    *ScratchResult    `json:"scratch,omitempty"`
	Post       *PostResult       `json:"post,omitempty"`
}

// OrderText is all the visible text so far of a deliver order's turn.
type OrderText struct {
	ID    string `json:"id"`
	Text  string `json:"text"`
	Steps []Step `json:"steps,omitempty"`
}
