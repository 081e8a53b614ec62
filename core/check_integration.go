package core

import (
	"cmp"
	"context"
	"strings"
)

// waitsForBridge reports whether an acceptance needs a check, or a merge in git, before it holds.
// Only the bridge knows whether there is git, so a report with no commit is no way round the merge.
func (t *Task) waitsForBridge(intent *Intent) bool {
	return (t.Check != "" && !intent.Override) || (t.involvesBridge() && t.Version != "" && !intent.NoMerge)
}

// intend leaves a task done, and queues its integration.
func (tx *tx) intend(t *Task, intent *Intent) error {
	check, text := t.Check, intent.Evidence
	if intent.Override {
		check, text = "", "overriding the check "+t.Check+": "+text
	}
	t.Intent = intent
	return cmp.Or(tx.queueRun(t, check, true), tx.closeReportNotices(t, t.ID.String()+" is being integrated"), tx.record(t, "accepting", text))
}

// override sets a task's check aside. A report that wb sent back is put back under review for it.
func (tx *tx) override(t *Task) error {
	if t.Status != TaskDone {
		tx.tellHolder(t, "accepted as it was last reported, so stop working on it", "")
		t.Report, t.SentBack = t.SentBack, nil
		t.moveTo(TaskDone, tx.now)
	}
	return tx.withdrawRuns(t, "the person overrode the check")
}

// endIntegration accepts the task, or tells its acceptor why that could not be done.
func (tx *tx) endIntegration(t *Task, run *CheckRun) error {
	intent := t.Intent
	t.Intent, t.Proof = nil, ProofNotIntegrated
	if err := tx.record(t, run.kind(), run.Line()); err != nil {
		return err
	}
	if run.Status.Good() {
		if _, err := tx.completeAcceptance(t, intent, run); err != nil {
			return err
		}
		return tx.tellAcceptor(t, run)
	}
	level := LevelController
	if intent.ByID == 0 {
		level = LevelPerson
	}
	return tx.askForReview(t, level, "it is not accepted, since "+run.Line()+". Put that right, and accept it again.")
}

// tellAcceptor tells a session that its acceptance now holds. That wakes it only if it has
// something to go on with: the task has no version, or was the last of its version.
func (tx *tx) tellAcceptor(t *Task, run *CheckRun) error {
	if t.Acceptance.ByID == 0 {
		return nil
	}
	n := t.notice(NoticeResult, "it is accepted: "+run.Line())
	n.About = t.Acceptance.ByID
	if t.Version != "" {
		open, err := tx.Tasks.List(TaskFilter{Version: t.Version, Statuses: openStatuses()}, Window{Limit: 1})
		if err != nil {
			return err
		}
		if n.Quiet = open.Total > 0; !n.Quiet {
			n.Text += ". " + t.Version + " has no open task left."
		}
	}
	tx.notify(n)
	return nil
}

// completeAcceptance makes a task accepted in its acceptor's name. run is what a bridge did for that, if anything.
func (tx *tx) completeAcceptance(t *Task, intent *Intent, run *CheckRun) ([]TaskBrief, error) {
	t.Acceptance, t.Failures = &Acceptance{Stamp: intent.Stamp, Evidence: intent.Evidence, Basis: ProofStated, Check: t.Check}, 0
	text := intent.Evidence
	if intent.Override {
		t.Acceptance.Basis, text = ProofOverridden, "overriding the check "+t.Check+": "+text
	} else if t.Check != "" {
		t.Acceptance.Basis, text = ProofChecked, ProofChecked.Label()+" ("+t.Check+"): "+text
	}
	t.moveTo(TaskAccepted, tx.now)
	if err := tx.recordAs(intent.Stamp, t, "accepted", text); err != nil {
		return nil, err
	}
	if t.Version != "" && !intent.NoMerge {
		t.Integration = &Integration{Stamp: tx.stamp(), Version: t.Version}
		if run != nil && run.Status == CheckMerged {
			t.Integration.Branch, t.Integration.Commit = run.Branch, run.Merge
		}
		if err := tx.record(t, "integrated", t.Version); err != nil {
			return nil, err
		}
	}
	if t.AssigneeID != 0 {
		author, err := tx.session(t.AssigneeID)
		if err != nil {
			return nil, err
		}
		author.Facts.Verified = Fact{Holds: true, At: tx.now}
		if err := tx.Sessions.Update(author); err != nil {
			return nil, err
		}
	}
	if err := tx.retireWorktree(t); err != nil {
		return nil, err
	}
	return tx.passOn(t)
}

// recordAs is record for what wb does on the earlier word of a session or the person.
func (tx *tx) recordAs(author Stamp, t *Task, kind, text string) error {
	actor := tx.actor
	defer func() { tx.actor = actor }()
	tx.actor = Actor{Caller: Caller{Kind: string(TokenSession), Name: author.By, SessionID: author.ByID}}
	if author.By == OwnerName {
		tx.actor = Owner()
	}
	return tx.record(t, kind, text)
}

// Land fast-forwards the person's checkouts to a version's branch. On each bridge it moves all of
// them or, if one cannot be moved, none.
func (s CheckService) Land(ctx context.Context, actor Actor, in Ref) (Landing, error) {
	const action = "land a version"
	landing := Landing{Status: "landed", Repos: []LandedRepo{}}
	var bridges []string
	repos := map[string][]string{}
	_, err := read(ctx, s.engine, actor, mayOwn, action, func(tx *tx) (None, error) {
		version, err := tx.versionFor("land", in.ID)
		if err != nil {
			return None{}, err
		}
		landing.ID = version.ID
		merged, err := tx.Checks.Merged(integrationBranch(version.ID))
		for _, run := range merged {
			if repos[run.Bridge] == nil {
				bridges = append(bridges, run.Bridge)
			}
			repos[run.Bridge] = append(repos[run.Bridge], run.Repo)
		}
		return None{}, err
	})
	if err != nil {
		return landing, err
	}
	for _, name := range bridges {
		order, err := ask(ctx, s.engine, actor, mayOwn, action, in, func(tx *tx) (Order, error) {
			bridge, err := tx.gitBridge(name)
			if err == nil && bridge.absence() != "" {
				err = Errorf(Conflict, "%s", bridge.absence())
			}
			order := tx.newBridgeOrder(OrderGit, name)
			order.Git = &GitOrder{Action: GitLand, Repos: repos[name], Branch: integrationBranch(landing.ID)}
			return order, err
		})
		if order != nil && order.Result != nil && order.Result.Outcome == OrderFailed {
			err = Errorf(Conflict, "%s is not landed on bridge %s: %s", landing.ID, name, order.Result.Why)
		}
		if err != nil {
			return landing, err
		}
		for _, repo := range cmp.Or(order.Result.Details.Git, &GitResult{}).Landed {
			repo.Bridge = name
			landing.Repos = append(landing.Repos, repo)
		}
		actor.Key = "" // It stands for the first bridge's order, and landing twice changes nothing.
	}
	return landing, nil
}

func (tx *tx) learnOfLanding(branch string, repos []LandedRepo) {
	for _, repo := range repos {
		if repo.From != repo.To {
			tx.emit(Event{
				Kind: "version.landed", Subject: strings.TrimPrefix(branch, integrationBranch("")),
				Summary: repo.Base + " is at " + ShortCommit(repo.To) + " in " + repo.Directory,
			})
		}
	}
}
