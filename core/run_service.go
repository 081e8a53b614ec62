package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

const (
	// A caller whose connection broke has this long after a run's end to come back for it.
	retryWindow = time.Minute
	jobsListed  = 50
)

// RunService holds the use cases of runs, their sticky sessions and the files shared with them.
type RunService struct{ engine *engine }

// RunTable stores runs, without what is their messages'; sticky sessions; and shared files.
type RunTable interface {
	Get(id string) (*Run, error)
	ByMessage(MessageID) (*Run, error)
	// Unclaimed lists a session's runs, jobs aside, that have not ended or are owed since some time.
	Unclaimed(session SessionID, endedAfter time.Time) ([]Run, error)
	Jobs(newest int) (RunTally, error)
	Insert(*Run) error
	Update(*Run) error

	// Stickies gives first the one that was put last.
	Stickies(scope string) ([]StickySession, error)
	StickiesUsedBy(time.Time) ([]StickySession, error)
	PutSticky(*StickySession) error
	TouchSticky(SessionID, time.Time) error
	DeleteSticky(SessionID) error
	// OldestUse is the earliest UsedAt, or zero.
	OldestUse() (time.Time, error)

	// SharedFile ignores letter case. SharedFiles leaves out those that are not yet written.
	SharedFile(name string) (*SharedFile, error)
	SharedFiles() ([]SharedFile, error)
	PutSharedFile(*SharedFile) error
	DeleteSharedFile(name string) error
}

// Start sends text to the caller's sticky session of an agent, which it starts if there is none.
func (s RunService) Start(ctx context.Context, actor Actor, in RunStart) (Run, error) {
	const action = "ask an agent"
	return write(ctx, s.engine, actor, mayWork, action, in, func(tx *tx) (Run, error) {
		if err := tx.requireCaller(action); err != nil {
			return Run{}, err
		}
		if err := in.clean(); err != nil {
			return Run{}, err
		}
		run := &Run{
			ID: uuid.NewString(), Status: RunPending, Agent: in.Agent, Key: in.Key, Started: tx.stamp(),
			Job: in.Job, Owed: in.Retried, Callback: in.ACP.Callback,
		}
		session, err := tx.stickySession(in)
		if isRefusal(err) && in.ACP.FailLater {
			run.Status, run.Why, run.EndedAt = RunFailed, err.Error(), tx.now
			return *run, cmp.Or(tx.Runs.Insert(run), tx.callBackOfJob(*run))
		}
		if err != nil {
			return Run{}, err
		}
		return tx.sendRun(run, session, in)
	})
}

func (in *RunStart) clean() error {
	directory := func(_, text string) (string, error) { return cleanDirectory(text) }
	return cmp.Or(
		set(&in.Agent, &in.Agent, "the agent", cleanLine), set(&in.Text, &in.Text, "the text", requiredText),
		set(&in.Key, &in.Key, "the session's key", cleanLine), set(&in.Directory, &in.Directory, "", directory), set(&in.Here, &in.Here, "", directory))
}

func (tx *tx) sendRun(run *Run, session *Session, in RunStart) (_ Run, err error) {
	message := carrier(tx.actor.Name, tx.actor.SessionID)
	if message.Text = in.Text; !in.Job {
		message.From = tx.actor.Name // Its caller waits for it, as for any message of theirs.
	}
	if message.Attachments, err = tx.attachments(session, in.Attachments); err != nil {
		return Run{}, err
	}
	if earlier, err := tx.sameRun(session, &message, in); err != nil || earlier != nil {
		return tx.describeRun(earlier, err)
	}
	if message, err = tx.queue(session, message); err != nil {
		return Run{}, err
	}
	run.SessionID, run.Message = session.ID, message.ID
	return tx.describeRun(run, tx.Runs.Insert(run))
}

// sameRun finds the run that a request repeats: one in flight, or one whose end its caller never got.
func (tx *tx) sameRun(session *Session, asked *Message, in RunStart) (*Run, error) {
	if in.Job {
		return nil, nil
	}
	runs, err := tx.Runs.Unclaimed(session.ID, tx.now.Add(-retryWindow))
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		if run.Stopping || (run.Status.Ended() && !in.Retried) {
			continue
		}
		message, err := tx.message(run.Message)
		if err != nil || (message.Text == asked.Text && slices.Equal(message.Attachments, asked.Attachments)) {
			return &run, err
		}
	}
	return nil, nil
}

// Show gives a run, with as much of its reply as has come.
func (s RunService) Show(ctx context.Context, actor Actor, in Ref) (Run, error) {
	return read(ctx, s.engine, actor, mayRead, "read a run", func(tx *tx) (Run, error) { return tx.describeRun(tx.findRun(in.ID)) })
}

// Jobs gives the newest jobs, and counts them all.
func (s RunService) Jobs(ctx context.Context, actor Actor, _ None) (RunTally, error) {
	return read(ctx, s.engine, actor, mayRead, "list jobs", func(tx *tx) (RunTally, error) {
		tally, err := tx.Runs.Jobs(jobsListed)
		for i := 0; err == nil && i < len(tally.Newest); i++ {
			tally.Newest[i], err = tx.describeRun(&tally.Newest[i], nil)
		}
		return tally, err
	})
}

// Follow gives a run once it has ended. Until then it shows it to progress whenever it may have
// changed, and at least as often as every.
func (s RunService) Follow(ctx context.Context, actor Actor, id string, every time.Duration, progress func(Run) error) (Run, error) {
	for watch := s.engine.watchToken(actor); ; {
		changed := s.engine.feed.changed.next()
		run, err := s.Show(ctx, actor, Ref{ID: id})
		if err = cmp.Or(err, watch.check(ctx)); err != nil {
			return Run{}, err
		}
		if run.Status.Ended() {
			return run, s.handOver(ctx, run)
		}
		if err := progress(run); err != nil {
			return Run{}, err
		}
		select {
		case <-ctx.Done():
			return Run{}, ctx.Err()
		case <-changed:
		case <-time.After(every):
		}
	}
}

// handOver records that a run's caller has its end, so that the same request is a new one.
func (s RunService) handOver(ctx context.Context, ended Run) error {
	if !ended.Owed {
		return nil
	}
	return s.engine.commit(ctx, system(), func(tx *tx) error {
		run, err := tx.findRun(ended.ID)
		if err != nil {
			return err
		}
		run.Owed = false
		return tx.Runs.Update(run)
	})
}

// Cancel withdraws a run's message, or has its turn stopped.
func (s RunService) Cancel(ctx context.Context, actor Actor, in Ref) (Run, error) {
	return write(ctx, s.engine, actor, mayWork, "cancel a run", in, func(tx *tx) (Run, error) {
		run, err := tx.findRun(in.ID)
		if err != nil {
			return Run{}, err
		}
		if !actor.steers(run.Started) {
			return Run{}, actor.require(mayJudge, "cancel another's run")
		}
		if run.Status.Ended() {
			return Run{}, Errorf(Conflict, "the run is %s, so there is nothing to cancel", run.Status)
		}
		message, err := tx.message(run.Message)
		if err != nil {
			return Run{}, err
		}
		run.Stopping = true
		err = cmp.Or(tx.Runs.Update(run), tx.withdraw(message, "cancelled by "+actor.Name+" before it was sent"))
		if err != nil {
			return Run{}, err
		}
		return tx.describeRun(run, tx.advanceRun(run))
	})
}

func (tx *tx) findRun(id string) (*Run, error) {
	run, err := tx.Runs.Get(strings.ToLower(strings.TrimSpace(id)))
	if err == nil && run == nil {
		err = Errorf(NotFound, "there is no run %q", clip(id, 40))
	}
	return run, err
}

// describeRun adds to a run what its message says now.
func (tx *tx) describeRun(stored *Run, err error) (Run, error) {
	run, err := valueOf(stored, err)
	if err != nil || run.Message == 0 {
		return run, err
	}
	message, err := tx.explained(run.Message)
	run.Reply, run.Steps, run.Why, run.Held = message.Reply, message.Steps, message.Why, message.Wait != ""
	return run, err
}

func (tx *tx) advanceRuns(event Event) error {
	if event.Kind == "session.archived" {
		return tx.Runs.DeleteSticky(event.SessionID)
	}
	id, moved := movedMessage(event)
	if !moved {
		return nil
	}
	if err := tx.Runs.TouchSticky(event.SessionID, tx.now); err != nil {
		return err
	}
	run, err := tx.Runs.ByMessage(id)
	if err != nil || run == nil {
		return err
	}
	return tx.advanceRun(run)
}

// advanceRun gives a run the status of its message.
func (tx *tx) advanceRun(run *Run) error {
	message, err := tx.message(run.Message)
	if err != nil {
		return err
	}
	status := message.runStatus()
	if status == run.Status {
		return nil
	}
	if run.Status, run.EndedAt = status, (time.Time{}); status.Ended() {
		run.EndedAt, run.Stopping = tx.now, false
	}
	described, err := tx.describeRun(run, tx.Runs.Update(run))
	if err != nil || !status.Ended() {
		return err
	}
	return cmp.Or(tx.callBackOfJob(described), tx.dismissIfStillborn(message))
}
