package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/cluster"
	"wb/internal/config"
	"wb/internal/slurmtest"
	"wb/internal/testbench"
)

func TestJobsOnARealSlurm(t *testing.T) {
	slurm := slurmtest.Start(t)
	t.Setenv("SLURM_CONF", slurm.Conf)
	t.Setenv("SQUEUE_STATES", "PENDING")
	settings := config.Cluster{Slurm: config.Slurm{Enabled: true, AllowCancel: true, Pace: config.Pace{Interval: "1s", Timeout: "60s"}}}
	b := testbench.New(t, func(o *core.Options) { o.Cluster = cluster.New(settings) })
	agent := b.Register("agent", core.RoleExecutor)
	testbench.Call(t, agent, api.TaskAdd, core.TaskAdd{Title: "train"})
	testbench.Call(t, agent, api.TaskClaim, core.Ref{ID: "1"})
	view := func() core.Cluster { return testbench.Call(t, b.Owner, api.Cluster, core.None{}) }
	job := func(id string) core.Job { return testbench.Call(t, agent, api.JobShow, core.Ref{ID: id}) }
	link := func(id string) string {
		return testbench.Call(t, agent, api.JobLink, core.JobLink{ID: id, Task: "T-1"}).ID
	}
	const awkward = "训练|x JobState=COMPLETED\n\x1b[2J"

	failed := slurm.Submit("echo first; printf '10%%\\r100%%\\n'; echo 出错了; exit 3", "--comment", "wb:T-1", "--job-name", awkward)
	array := link(slurm.Submit(`[ "$SLURM_ARRAY_TASK_ID" != 2 ]`, "--array", "1-4%2", "--output", "part-%A-%3a.log"))
	cancelled := link(slurm.Submit("sleep 600", "--gres", "gpu:2"))
	timedOut := link(slurm.Submit("sleep 600", "--time", "1"))
	stuck := link(slurm.Submit("true", "--time", "2-00:00:00"))
	unlinked := slurm.Submit("true", "--comment", "wb:another-workbench:T-1")

	slurm.Until("two GPUs to be taken", func() bool { return fmt.Sprint(view().GPUs) == "[{a100 2 2 6}]" })
	if _, err := client.Call(t.Context(), b.Owner, api.JobCancel, core.Ref{ID: unlinked}); core.CodeOf(err) != core.NotFound {
		t.Errorf("cancelling a job that is not linked = %v, want it refused", err)
	}
	testbench.Call(t, b.Owner, api.JobCancel, core.Ref{ID: cancelled})
	slurm.Until("the slow job to start", func() bool { return job(timedOut).Status == core.JobRunning })
	b.Stop()
	slurm.Run("scontrol", "update", "JobId="+timedOut, "EndTime=now+1")
	b.Start()

	told := func() (texts []string) {
		for _, notice := range testbench.Call(t, b.Owner, api.NoticeList, core.NoticeList{To: "agent", All: true}).Items {
			texts = append(texts, notice.Text)
		}
		return texts
	}
	slurm.Until("five notices", func() bool { return len(told()) >= 5 })
	for id, want := range map[string]string{
		failed:    "is failed, exit code 3, ran ",
		array:     "3 completed, 1 failed",
		cancelled: "is cancelled",
		timedOut:  "is timed out (TIMEOUT), ran ",
		stuck:     "can never start: Partition",
	} {
		if !slices.ContainsFunc(told(), func(text string) bool { return strings.HasPrefix(text, "job "+id+" ") && strings.Contains(text, want) }) {
			t.Errorf("no notice of job %s says %q in %q", id, want, told())
		}
	}
	if log := testbench.Call(t, agent, api.JobLog, core.JobLogQuery{ID: failed, Lines: 2}); log.Text != "100%\n出错了" || job(failed).Name != awkward {
		t.Errorf("log = %+v, name = %q", log, job(failed).Name)
	}
	if log := testbench.Call(t, agent, api.JobLog, core.JobLogQuery{ID: array}); !strings.HasSuffix(log.Path, "/part-"+array+"-002.log") {
		t.Errorf("the array's log is %s, want that of its failed task", log.Path)
	}
	if jobs := view().Jobs; len(jobs) != 6 || jobs[0].ID != stuck || job(unlinked).Task != 0 {
		t.Errorf("jobs = %+v, want six rows with the stuck one first", jobs)
	}

	slurm.StopController()
	slurm.Until("the queue to be stale", func() bool { return view().JobsSource.Status == core.SourceStale })
	if now := view(); len(now.Jobs) != 6 || !strings.Contains(now.JobsSource.Detail, "Unable to contact") || len(told()) != 5 {
		t.Errorf("with the controller down: %d jobs from %+v, notices %q; want the last queue, and nothing told twice", len(now.Jobs), now.JobsSource, told())
	}
}
