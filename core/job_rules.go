package core

// requireOwnJob refuses the cancelling of a linked job to all but its task's holder and those above.
func (tx *tx) requireOwnJob(job *Job) error {
	if err := tx.actor.require(mayWork, "cancel a job"); err != nil {
		return err
	}
	t, err := tx.task(job.Task)
	if err != nil || t.assignedTo(tx.actor) {
		return err
	}
	return tx.actor.require(mayPlan, "cancel a job of "+t.ID.String()+", which is not its own")
}

// canceller gives the scheduler, if the config lets wb cancel its jobs.
func (e *engine) canceller() (ClusterWatcher, error) {
	scheduler, err := JobService{e}.scheduler()
	if err != nil {
		return nil, err
	}
	return scheduler, scheduler.PermitCancel()
}

// presentJobs adds what the caller could do with each job, and with each task of an array.
func (tx *tx) presentJobs(jobs []Job) error {
	for i := range jobs {
		job := &jobs[i]
		switch job.Verbs = nil; {
		case job.Task == 0 && tx.actor.may(mayWork):
			// A waiting range of an array has no id of its own to link.
			if _, err := parseJobID(job.ID); err == nil {
				job.Verbs = []string{"link"}
			}
		case job.Task != 0 && job.Status.Live():
			_, err := tx.engine.canceller()
			if err == nil {
				err = tx.requireOwnJob(job)
			}
			if err == nil {
				job.Verbs = []string{"cancel"}
			} else if CodeOf(err) == Internal {
				return err
			}
		}
		if err := tx.presentJobs(job.Parts); err != nil {
			return err
		}
	}
	return nil
}
