package httpserver

import (
	"cmp"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/acpwire"
)

func (a acpRoutes) startJob(c *gin.Context) error {
	var asked acpwire.JobRequest
	if err := decodeACP(c, &asked); err != nil {
		return err
	}
	if asked.AgentName == "" || asked.Prompt == "" {
		return unreadable{core.Errorf(core.Invalid, "agent_name and prompt are required")}
	}
	asked.Cwd = cmp.Or(asked.Cwd, c.GetHeader("X-ACP-Cwd"))
	in, err := asked.Start(a.acpBridge.Callbacks)
	if err != nil {
		return err
	}
	job, err := a.workbench.Runs.Start(c.Request.Context(), actorOf(c), in)
	if err == nil {
		// Clients expect pending, however far it has come.
		c.JSON(http.StatusOK, gin.H{"job_id": job.ID, "status": core.RunPending, "agent": job.Agent, "session_id": job.Key})
	}
	return err
}

func (a acpRoutes) listJobs(c *gin.Context) error {
	tally, err := a.workbench.Runs.Jobs(c.Request.Context(), actorOf(c), core.None{})
	if err != nil {
		return err
	}
	jobs, summary := []map[string]any{}, map[string]int{"pending": 0, "running": 0, "completed": 0, "failed": 0}
	for _, job := range tally.Newest {
		jobs = append(jobs, acpwire.JobOf(job, time.Now()))
	}
	for status, count := range tally.Counts {
		summary[acpwire.JobStatus(status)] += count
	}
	c.JSON(http.StatusOK, gin.H{"jobs": jobs, "summary": summary})
	return nil
}

func (a acpRoutes) job(c *gin.Context) (core.Run, error) {
	job, err := a.workbench.Runs.Show(c.Request.Context(), actorOf(c), refOf(c))
	return job, notFoundAs("job not found", err)
}

func (a acpRoutes) showJob(c *gin.Context) error {
	job, err := a.job(c)
	if err == nil {
		c.JSON(http.StatusOK, acpwire.JobOf(job, time.Now()))
	}
	return err
}

func (a acpRoutes) jobResult(c *gin.Context) error {
	job, err := a.job(c)
	if err == nil && job.Status != core.RunCompleted {
		err = core.Errorf(core.Conflict, "job is %s; only a completed one has a result", acpwire.JobStatus(job.Status))
	}
	if err == nil {
		c.Data(http.StatusOK, "text/markdown; charset=utf-8", []byte(job.Reply))
	}
	return err
}
