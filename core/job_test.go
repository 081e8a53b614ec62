package core_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// scriptedCluster shows what a real one cannot be made to show on demand: a scheduler that has
// forgotten a job, or a disk that fills.
type scriptedCluster struct {
	core.ClusterWatcher
	views     chan core.Cluster
	taken     chan struct{}
	queued    []core.Job
	accounted []core.Job
	down      error
	noCancel  error
	polls     time.Duration
}

func (c *scriptedCluster) Watch(ctx context.Context, _ bool) (view core.Cluster) {
	select {
	case c.taken <- struct{}{}:
		select {
		case view = <-c.views:
		case <-ctx.Done():
		}
	case <-ctx.Done():
	}
	return view
}

func (c *scriptedCluster) Queued(context.Context, string) ([]core.Job, error) { return c.queued, nil }
func (c *scriptedCluster) Accounted(context.Context, string) ([]core.Job, error) {
	return c.accounted, c.down
}

func (c *scriptedCluster) PermitCancel() error { return c.noCancel }

// show returns once the workbench has taken the view in.
func (c *scriptedCluster) show(view core.Cluster) {
	c.views <- view
	<-c.taken
}

func (c *scriptedCluster) poll(rows ...core.Job) {
	c.polls++
	c.show(core.Cluster{Jobs: rows, JobsSource: core.Source{Status: core.SourceOK, At: time.Now().Add(c.polls)}})
}

func clusterWorld(t *testing.T) (*world, *scriptedCluster, core.Actor) {
	w, c := newWorld(t), &scriptedCluster{views: make(chan core.Cluster), taken: make(chan struct{})}
	var err error
	w.Workbench, err = core.Open(w.ctx, core.Options{Storage: w.store, Now: w.clock.Now, Cluster: c})
	w.ok(err)
	stopped := make(chan struct{})
	go func() { defer close(stopped); w.Run(w.ctx) }()
	t.Cleanup(func() { <-stopped })
	<-c.taken
	agent := w.register("agent", core.RoleExecutor)
	do(w, w.Tasks.Claim, agent, core.Ref{ID: w.add("train")})
	return w, c, agent
}

func (w *world) jobNews() string {
	var texts []string
	for _, n := range do(w, w.Notices.List, w.owner, core.NoticeList{All: true}).Items {
		texts = append(texts, n.To+": "+n.Text)
	}
	return strings.Join(texts, "\n")
}

func TestAJobThatVanishedIsUnknownNeverASuccess(t *testing.T) {
	w, c, agent := clusterWorld(t)
	c.queued = []core.Job{{ID: "7", Name: "a", Status: core.JobRunning, SubmittedAt: w.clock.Now()}}
	do(w, w.Jobs.Link, agent, core.JobLink{ID: "7;cluster", Task: "1"})
	refused(w, w.Jobs.Link, agent, core.JobLink{ID: "--all", Task: "1"}, core.Invalid, "8812")
	w.pass(3 * time.Hour)
	equal(w, "a claim that waits on a job", fmt.Sprint(w.task("1").Flags, w.task("1").Jobs), "[] [{7 running}]")

	c.show(core.Cluster{JobsSource: core.Source{Status: core.SourceUnreachable}})
	c.down = errors.New("accounting is down")
	c.poll()
	equal(w, "while nothing answers", w.jobNews(), "")
	c.down = nil
	c.poll(core.Job{ID: "7", Name: "another job with that id", Status: core.JobCompleted, SubmittedAt: w.clock.Now()})
	c.poll()

	equal(w, "told", w.jobNews(), `agent: job 7 "a" is unknown: it left the queue, and no accounting says how it ended.`)
}

func TestAnArrayEndsOnlyWithItsLastTaskAndRemembersTheFirst(t *testing.T) {
	w, c, _ := clusterWorld(t)
	part := func(index string, count int, status core.JobStatus) core.Job {
		return core.Job{ID: "8_" + index, Array: "8", Count: count, Name: "sweep", Status: status, Comment: "WB:t-1", SubmittedAt: w.clock.Now()}
	}
	c.poll(part("1", 0, core.JobFailed), part("[2-4]", 3, core.JobPending))
	c.poll(part("4", 0, core.JobRunning))
	equal(w, "while a task runs", w.jobNews(), "")
	c.accounted = []core.Job{part("2", 0, core.JobCompleted)}

	c.poll(part("4", 0, core.JobCompleted))
	c.poll(part("4", 0, core.JobCompleted))

	equal(w, "told", w.jobNews(), `agent: job 8 "sweep" is failed, 2 completed, 1 failed, 1 unknown.`)
}

func TestAFullDiskAndAMachineThatStaysDownAreIncidents(t *testing.T) {
	w, c, _ := clusterWorld(t)
	open := func(used *float64, down time.Duration) (names []string) {
		machine := core.Machine{Name: "gpu01", DownAfter: 5 * time.Minute, Source: core.Source{Status: core.SourceOK}}
		if down > 0 {
			machine.Source = core.Source{Status: core.SourceUnreachable, FirstFailedAt: w.clock.Now().Add(-down)}
		}
		mount := core.Disk{Mount: "/nfs", Limit: 90, Space: core.Space{Used: core.Reading{Value: used}, Total: core.Reading{Value: new(100.0)}}}
		c.show(core.Cluster{Machines: []core.Machine{machine}, Mounts: []core.Disk{mount}})
		for _, incident := range do(w, w.Incidents.List, w.owner, core.IncidentList{}).Items {
			names = append(names, incident.Name)
		}
		return names
	}
	equal(w, "past the limit, and briefly down", fmt.Sprint(open(new(95.0), time.Minute)), "[mount-full:/nfs]")
	equal(w, "unmeasured, and long down", fmt.Sprint(open(nil, time.Hour)), "[machine-down:gpu01 mount-full:/nfs]")
	equal(w, "just under the limit, and up", fmt.Sprint(open(new(89.5), 0)), "[mount-full:/nfs]")
	equal(w, "well", fmt.Sprint(open(new(50.0), 0)), "[]")
}

func TestALiveJobIsOfferedForCancellingOnlyToWhoMayAndWhereTheConfigAllows(t *testing.T) {
	w, c, agent := clusterWorld(t)
	c.queued = []core.Job{{ID: "7", Status: core.JobRunning, SubmittedAt: w.clock.Now()}}
	do(w, w.Jobs.Link, agent, core.JobLink{ID: "7", Task: "T-1"})
	verbs := func(actor core.Actor) string {
		return fmt.Sprint(do(w, w.Jobs.List, actor, core.JobList{All: true}).Items[0].Verbs)
	}
	other := w.register("other", core.RoleExecutor)
	equal(w, "for its holder and another", verbs(agent)+verbs(other), "[cancel][]")
	refused(w, w.Jobs.Cancel, other, core.Ref{ID: "7"}, core.Forbidden, "not its own")

	c.noCancel = core.Errorf(core.Forbidden, "use scancel")
	equal(w, "where the config forbids it", verbs(agent), "[]")
	refused(w, w.Jobs.Cancel, agent, core.Ref{ID: "7"}, core.Forbidden, "use scancel")
}
