package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	endedJobsShown = 20
	// A disk recovers this many points below its limit, so that one at the limit does not flap.
	diskMargin = 2
)

// ClusterSampler measures machines for someone who is looking. It must return promptly. Its Jobs
// are the scheduler's own rows, with no array folded.
type ClusterSampler interface {
	Sample(context.Context) Cluster
}

// ClusterWatcher is a sampler that also polls while nobody looks, and reaches the scheduler. Its
// errors are refusals.
type ClusterWatcher interface {
	ClusterSampler
	// Watch polls what is due, and returns when there is something new. With jobsLive it polls the queue more often.
	Watch(ctx context.Context, jobsLive bool) Cluster
	// Queued and Accounted give the rows of one job now, from the queue and from accounting. With
	// no accounting there are none.
	Queued(ctx context.Context, id string) ([]Job, error)
	Accounted(ctx context.Context, id string) ([]Job, error)
	Tail(ctx context.Context, path string, lines int) (string, error)
	// PermitCancel refuses if the config does not let wb cancel jobs. It does no I/O.
	PermitCancel() error
	Cancel(ctx context.Context, id string) error
}

// Cluster gives the latest sample, with the tasks that its jobs are linked to and how the last of those ended.
func (s ViewService) Cluster(ctx context.Context, actor Actor, _ None) (Cluster, error) {
	if err := actor.require(mayRead, "read the cluster"); err != nil || s.engine.Cluster == nil {
		return Cluster{Machines: []Machine{}}, err
	}
	view := s.engine.Cluster.Sample(ctx)
	view.GPUs = poolGPUs(view.Nodes)
	if view.Jobs == nil {
		return view, nil
	}
	return read(ctx, s.engine, actor, mayRead, "read the cluster", func(tx *tx) (Cluster, error) {
		view.Jobs = foldAll(view.Jobs)
		live, err := tx.Jobs.List(true, 0, Window{})
		if err != nil {
			return view, err
		}
		recent, err := tx.Jobs.List(false, 0, Window{Limit: endedJobsShown})
		for _, linked := range slices.Concat(live.Items, recent.Items) {
			if i := slices.IndexFunc(view.Jobs, func(j Job) bool { return j.ID == linked.ID }); i < 0 {
				view.Jobs = append(view.Jobs, linked)
			} else if view.Jobs[i].Task == 0 && (linked.Status.Live() || !view.Jobs[i].SubmittedAt.After(linked.SeenAt)) {
				view.Jobs[i] = linked.updated(view.Jobs[i].rows())
			}
		}
		sortJobs(view.Jobs)
		return view, cmp.Or(err, tx.presentJobs(view.Jobs))
	})
}

func poolGPUs(nodes []Node) []GPUPool {
	pools := []GPUPool{}
	for _, node := range nodes {
		for _, own := range node.GPUs {
			i := slices.IndexFunc(pools, func(p GPUPool) bool { return p.Type == own.Type })
			if i < 0 {
				i, pools = len(pools), append(pools, GPUPool{Type: own.Type})
			}
			pools[i] = GPUPool{own.Type, pools[i].Free + own.Free, pools[i].Used + own.Used, pools[i].Total + own.Total}
		}
	}
	slices.SortFunc(pools, func(a, b GPUPool) int { return cmp.Compare(a.Type, b.Type) })
	return pools
}

// watchCluster follows linked jobs and raises the cluster's incidents, until ctx ends.
func (e *engine) watchCluster(ctx context.Context) {
	watcher, ok := e.Cluster.(ClusterWatcher)
	jobs := jobWatch{engine: e, scheduler: watcher, failures: map[string]int{}}
	for ok && ctx.Err() == nil {
		live, err := e.liveJobs(ctx)
		view := watcher.Watch(ctx, len(live) > 0)
		if source := view.JobsSource; err == nil && source.Status == SourceOK && source.At.After(jobs.polled) {
			err = jobs.takeIn(ctx, view.Jobs, source.At)
		}
		if err = cmp.Or(err, e.raiseClusterFaults(ctx, view)); err != nil && ctx.Err() == nil {
			e.Log.Error("watch the cluster", "error", err)
		}
	}
}

// clusterFaults gives, by incident, what is wrong, or "" if that is known to be well. What cannot
// be measured is left out: it neither raises nor recovers.
func clusterFaults(view Cluster, now time.Time) map[string]string {
	faults := map[string]string{}
	check := func(name string, disk Disk) {
		if disk.Limit == 0 || disk.Used.Value == nil || disk.Total.Value == nil {
			return
		}
		if percent := 100 * *disk.Used.Value / *disk.Total.Value; percent > disk.Limit {
			faults[name] = fmt.Sprintf("%s is %.0f%% full, past its limit of %.0f%%", disk.Mount, percent, disk.Limit)
		} else if percent <= disk.Limit-diskMargin {
			faults[name] = ""
		}
	}
	for _, mount := range view.Mounts {
		check("mount-full:"+mount.Mount, mount)
	}
	for _, machine := range view.Machines {
		for _, disk := range machine.Disks {
			check("disk-full:"+machine.Name+":"+disk.Mount, disk)
		}
		switch source := machine.Source; {
		case machine.DownAfter == 0:
		case source.Status == SourceOK:
			faults["machine-down:"+machine.Name] = ""
		case !source.FirstFailedAt.IsZero() && now.Sub(source.FirstFailedAt) >= machine.DownAfter:
			faults["machine-down:"+machine.Name] = joinNonBlank(machine.Name+" has not answered since "+source.FirstFailedAt.UTC().Format(time.RFC3339), source.Detail)
		}
	}
	return faults
}

// raiseClusterFaults writes only when an incident begins or ends.
func (e *engine) raiseClusterFaults(ctx context.Context, view Cluster) error {
	faults := clusterFaults(view, e.now())
	if len(faults) == 0 {
		return nil
	}
	open, err := IncidentService{e}.List(ctx, system(), IncidentList{Page: Page{Limit: new(0)}})
	for name, fault := range faults {
		raised := slices.ContainsFunc(open.Items, func(i Incident) bool { return strings.EqualFold(i.Name, name) })
		if err != nil || raised == (fault != "") {
			continue
		}
		err = e.commit(ctx, system(), func(tx *tx) error {
			if raised {
				return tx.recoverNamed(name)
			}
			_, err := tx.raiseIncident(name, fault, LevelLog)
			return err
		})
	}
	return err
}
