package core

import (
	"cmp"
	"slices"
)

// GitAction is what a GitOrder asks.
type GitAction string

// The actions. Each is safe to repeat.
const (
	// GitStart makes the task's worktree, and GitRemove removes it unless that would lose work.
	GitStart  GitAction = "start"
	GitRemove GitAction = "remove"
	GitDiff   GitAction = "diff"
	// GitCheck merges Commit with Branch in a scratch worktree, and runs Check there.
	GitCheck GitAction = "check"
	// GitIntegrate is GitCheck, and then moves Branch to the merge.
	GitIntegrate GitAction = "integrate"
	// GitLand fast-forwards the base branch of each of Repos to Branch.
	GitLand GitAction = "land"
	// GitStop ends what is left of Order, whose outcome nobody waits for any more.
	GitStop GitAction = "stop"
)

// GitOrder is what a bridge is asked to do in a repository. It names things in the bridge's own
// config, and holds no command or path.
type GitOrder struct {
	Action GitAction `json:"action"`
	Task   TaskID    `json:"task,omitzero"`
	Title  string    `json:"title,omitempty"`
	// Repo is empty for the project directory.
	Repo  string   `json:"repo,omitempty"`
	Repos []string `json:"repos,omitempty"`
	// Branch is the integration branch, or empty for the base. It is cut from the first of From
	// that exists, or else the base.
	Branch string   `json:"branch,omitempty"`
	From   []string `json:"from,omitempty"`
	// TaskBranch is the branch of the task's worktree. With one, an empty Commit is that worktree's HEAD.
	TaskBranch string `json:"task_branch,omitempty"`
	Commit     string `json:"commit,omitempty"`
	Check      string `json:"check,omitempty"`
	// PassedTip is a tip of Branch with which Check has passed for Commit, and PassedMerge that merge.
	PassedTip   string `json:"passed_tip,omitempty"`
	PassedMerge string `json:"passed_merge,omitempty"`
	Order       string `json:"order,omitempty"`
}

// GitResult answers a GitOrder.
type GitResult struct {
	// NoGit says that the directory is not in a git repository.
	NoGit bool `json:"no_git,omitempty"`
	// Directory is where a started task's executor is to work, and From the branch that it starts from.
	Directory string `json:"directory,omitempty"`
	From      string `json:"from,omitempty"`
	// Fault says what is wrong with the report, such as a commit that does not exist.
	Fault string        `json:"fault,omitempty"`
	Diff  *Diff         `json:"diff,omitempty"`
	Check *CheckOutcome `json:"check,omitempty"`
	// Kept is why a worktree was not removed.
	Kept   string       `json:"kept,omitempty"`
	Landed []LandedRepo `json:"landed,omitempty"`
}

// TaskBranchPrefix starts every task's branch. It is not below wb/, so that a sandbox can let
// agents write these refs and no integration branch.
const TaskBranchPrefix = "wb-task/"

func integrationBranch(version string) string { return "wb/" + version }

// gitOrder makes an order about a task, for the caller to finish and insert.
func (tx *tx) gitOrder(action GitAction, t *Task, bridge string) (Order, error) {
	order := tx.newBridgeOrder(OrderGit, bridge)
	order.Git = &GitOrder{Action: action, Task: t.ID, Title: t.Title, Repo: t.Repo}
	if t.hasBranch() {
		order.Git.TaskBranch = t.Worktree.Branch
	}
	if t.Report != nil {
		order.Git.Commit = t.Report.Commit
	}
	if t.Version == "" {
		return order, nil
	}
	order.Git.Branch = integrationBranch(t.Version)
	versions, err := tx.Versions.List()
	for _, version := range versions {
		if version.ID == t.Version {
			break
		}
		if version.Status == VersionPlanned {
			order.Git.From = append(order.Git.From, integrationBranch(version.ID))
		}
	}
	slices.Reverse(order.Git.From)
	return order, err
}

// bridgeOfWork gives the bridge that has a task's work: its worktree's, its session's, or else
// any, if possible an online one. Its ID is empty if none has ever connected.
func (tx *tx) bridgeOfWork(t *Task) (Bridge, error) {
	name := ""
	if t.hasBranch() {
		name = t.Worktree.Bridge
	} else if t.AssigneeID != 0 {
		session, err := tx.session(t.AssigneeID)
		if err != nil {
			return Bridge{}, err
		}
		name = session.Bridge
	}
	return tx.gitBridge(name)
}

func (tx *tx) gitBridge(name string) (found Bridge, err error) {
	bridges, err := tx.Bridges.List()
	for _, bridge := range bridges {
		if bridge.ID == name || (name == "" && found.Status != BridgeOnline) {
			found = bridge
		}
	}
	return found, err
}

// absence says why a bridge cannot be asked now, or nothing.
func (b *Bridge) absence() string {
	if b.ID == "" {
		return "no bridge has connected yet; start one with `wb up`"
	}
	return unless(b.Status == BridgeOnline, "bridge "+b.ID+" is offline; start it with `wb up`")
}

// learnOfGit acts on a bridge's answer as wb itself, since it is wb that checks and merges.
func (tx *tx) learnOfGit(order *StoredOrder, result OrderResult) error {
	answer, mishap := *cmp.Or(result.Details.Git, &GitResult{}), ""
	if result.Outcome != OrderDone {
		mishap = cmp.Or(result.Why, "bridge "+order.Bridge+" gave no reason")
	}
	return tx.asSystem(func() error {
		if order.Git.Action == GitLand {
			tx.learnOfLanding(order.Git.Branch, answer.Landed)
			return nil
		}
		t, err := tx.task(order.Git.Task)
		if err != nil {
			return err
		}
		switch order.Git.Action {
		case GitStart:
			return tx.learnOfWorktree(t, answer, mishap)
		case GitRemove:
			return tx.learnOfRemoval(t, cmp.Or(mishap, answer.Kept))
		case GitStop:
			return nil
		case GitDiff:
			return tx.learnOfDiff(t, order.ID, answer, mishap)
		default:
			return tx.learnOfCheck(t, order.ID, answer, mishap)
		}
	})
}
