package main

import (
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
)

func (a *app) jobCommand() *cobra.Command {
	return noun("job", "Tie Slurm jobs to tasks, and read their logs", a.jobLink(), a.jobList(), a.jobShow(), a.jobLog(), a.jobCancel())
}

func (a *app) printJobs(jobs ...core.Job) { a.printCluster(a.clusterPainter().JobRows(jobs)) }

func (a *app) jobLink() *cobra.Command {
	return &cobra.Command{
		Use:   "link TASK JOB",
		Short: "Tie a job to a task",
		Long: `Tie a job to a task. When it ends, or can never start, the task's session is woken once with
its state, exit code, run time and the end of its log. sbatch --comment wb:T-14 does the same.`,
		Example: "wb job link T-14 8812",
		RunE: func(cmd *cobra.Command, args []string) error {
			return show(cmd, a, api.JobLink, core.JobLink{Task: args[0], ID: args[1]}, func(job core.Job) {
				if a.printJobs(job); job.Status.Live() {
					a.out.aside("The session of %s is woken when it ends; do not poll.", job.Task)
				}
			})
		},
	}
}

func (a *app) jobList() *cobra.Command {
	var in core.JobList
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the linked jobs that are running or waiting",
		Example: `wb job list
wb job list --task T-14`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, a, api.JobList, in, func(list core.List[core.Job]) {
				if len(list.Items) == 0 {
					a.out.aside("No linked job matches; `wb cluster` shows the whole queue.")
				}
				a.printJobs(list.Items...)
				printRest(a.out, list)
			})
		},
	}
	cmd.Flags().StringVar(&in.Task, "task", "", "all the jobs of the task `ID`")
	cmd.Flags().BoolVar(&in.All, "all", false, "include those that have ended")
	pageFlags(cmd, &in.Page)
	return cmd
}

func (a *app) jobShow() *cobra.Command {
	return &cobra.Command{
		Use:     "show JOB",
		Short:   "Show a job, and the tasks of an array",
		Example: "wb job show 8812",
		RunE: showRef(a, api.JobShow, func(job core.Job) {
			lines := a.clusterPainter().JobDetail(job)
			a.printCluster(lines[:len(lines)-1])
			a.out.field("log", job.LogPath)
		}),
	}
}

func (a *app) jobLog() *cobra.Command {
	var in core.JobLogQuery
	cmd := &cobra.Command{
		Use:   "log JOB",
		Short: "Print the end of a job's log",
		Example: `wb job log 8812
wb job log 8812_3 --lines 200`,
		RunE: func(cmd *cobra.Command, args []string) error {
			in.ID = args[0]
			return show(cmd, a, api.JobLog, in, func(log core.JobLog) { a.out.text(log.Text) })
		},
	}
	cmd.Flags().IntVarP(&in.Lines, "lines", "n", 40, "print the last `N` lines")
	return cmd
}

func (a *app) jobCancel() *cobra.Command {
	return &cobra.Command{
		Use:     "cancel JOB",
		Short:   "Cancel a linked job, if the server's config allows it",
		Example: "wb job cancel 8812",
		RunE: showRef(a, api.JobCancel, func(job core.Job) {
			if job.Status.Live() {
				a.out.line("Asked Slurm to cancel job %s.", job.ID)
			} else {
				a.printJobs(job)
			}
		}),
	}
}
