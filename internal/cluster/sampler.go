// Package cluster measures the server's machine and whatever the config adds: Slurm, other machines
// over ssh, shared filesystems and collectors. A source that hangs stalls only its own values.
package cluster

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/load"
	"github.com/shirou/gopsutil/v4/mem"

	"wb/core"
	"wb/internal/config"
)

// With no linked job and no viewer the queue is still read, to find jobs by their comment, but
// only this many intervals apart. At the usual pace that is within the five minutes for which
// Slurm remembers an ended job.
const idleQueueIntervals = 4

// Sampler gives all who ask one shared sample. It implements core.ClusterWatcher, and is safe for concurrent use.
type Sampler struct {
	settings config.Cluster

	name    string
	cpu     probe[cpuShare]
	load    probe[*load.AvgStat]
	memory  probe[*mem.VirtualMemoryStat]
	network probe[traffic]
	mounts  probe[[]disk.PartitionStat]
	statfs  func(mount string) (*disk.UsageStat, error)
	diskSet

	gpus *poll[[]core.GPU]
	// queue and nodes are nil unless Slurm is enabled.
	queue      *poll[[]core.Job]
	nodes      *poll[[]core.Node]
	machines   []*poll[core.Machine]
	collectors []*poll[[]core.NamedReading]
	history    history

	news, asking, tailing chan struct{}
}

// New makes a Sampler of this machine and of the sources that a config adds. It measures nothing and starts nothing.
func New(settings config.Cluster) *Sampler {
	name, err := os.Hostname()
	if err != nil {
		name = "localhost"
	}
	s := &Sampler{
		settings: settings, name: name,
		cpu:     probe[cpuShare]{read: (&cpuMeter{times: totalTimes}).read},
		load:    probe[*load.AvgStat]{read: load.Avg},
		memory:  probe[*mem.VirtualMemoryStat]{read: mem.VirtualMemory},
		network: probe[traffic]{read: (&networkMeter{}).read},
		mounts:  probe[[]disk.PartitionStat]{read: listMounts},
		statfs:  disk.Usage,
		diskSet: diskSet{disks: map[string]*probe[*disk.UsageStat]{}},
		news:    make(chan struct{}, 1), asking: make(chan struct{}, 1), tailing: make(chan struct{}, tailsAtOnce),
	}
	s.gpus = newPoll("nvidia-smi", config.Pace{Interval: "15s"}, nil, readGPUs)
	if settings.Slurm.Enabled {
		s.queue = newPoll("squeue", settings.Slurm.Pace, s.news, func(ctx context.Context) ([]core.Job, error) { return readQueue(ctx) })
		s.nodes = newPoll("sinfo", settings.Slurm.Pace, nil, readNodes)
	}
	for _, m := range settings.Machines {
		s.machines = append(s.machines, newPoll("ssh "+m.Host, m.Pace, s.news, func(ctx context.Context) (core.Machine, error) {
			return readRemote(ctx, m.Host, settings.SSHConfig)
		}))
	}
	for _, c := range settings.Collectors {
		s.collectors = append(s.collectors, newPoll(c.Command[0], c.Pace, nil, func(ctx context.Context) ([]core.NamedReading, error) {
			return readCollector(ctx, c.Command)
		}))
	}
	return s
}

// source is a poll of any type.
type source interface {
	refresh(intervals int) time.Duration
	await(context.Context)
}

// Sample reads what is due for a viewer, and waits less than a second for it.
func (s *Sampler) Sample(ctx context.Context) core.Cluster {
	sources := []source{s.gpus}
	if s.queue != nil {
		sources = append(sources, s.queue, s.nodes)
	}
	for _, machine := range s.machines {
		sources = append(sources, machine)
	}
	for _, collector := range s.collectors {
		sources = append(sources, collector)
	}
	for _, source := range sources {
		source.refresh(1)
	}
	local, mounts := s.sampleLocal(ctx)
	for _, source := range sources {
		source.await(ctx)
	}
	return s.view(local, mounts)
}

// Watch reads what history, incidents and linked jobs need while nobody looks. It returns when
// the queue or a machine has answered, when one of them is due, or when a new minute begins.
func (s *Sampler) Watch(ctx context.Context, jobsLive bool) core.Cluster {
	wait := time.Until(time.Now().Truncate(time.Minute).Add(time.Minute))
	s.gpus.refresh(idleQueueIntervals)
	if s.queue != nil {
		// A job can be linked meanwhile, so look again after one interval at most.
		wait = min(wait, s.queue.interval, s.queue.refresh(map[bool]int{true: 1, false: idleQueueIntervals}[jobsLive]))
	}
	for _, machine := range s.machines {
		wait = min(wait, machine.refresh(1))
	}
	select {
	case <-ctx.Done():
	case <-s.news:
	case <-time.After(wait):
	}
	return s.view(s.sampleLocal(ctx))
}

func (s *Sampler) view(local core.Machine, mounts []core.Disk) core.Cluster {
	local.GPUs, local.GPUSource = s.gpus.latest()
	view := core.Cluster{
		Machines: []core.Machine{local}, Mounts: mounts, Collectors: []core.Collector{},
		JobsSource:  core.Source{Name: "squeue", Status: core.SourceNotConfigured},
		NodesSource: core.Source{Name: "sinfo", Status: core.SourceNotConfigured},
	}
	if s.queue != nil {
		view.Jobs, view.JobsSource = s.queue.latest()
		view.Nodes, view.NodesSource = s.nodes.latest()
	}
	for i, polled := range s.machines {
		machine, source := polled.latest()
		if source.At.IsZero() {
			machine = unknownMachine(core.Reading{Reason: source.Status, Unknown: cmp.Or(source.Detail, "it has not answered yet")})
			machine.GPUSource = source
		}
		machine.Name, machine.Source = cmp.Or(s.settings.Machines[i].Name, s.settings.Machines[i].Host), source
		machine.DownAfter, machine.Disks = s.settings.DownAfter.Or(5*time.Minute), slices.Clone(machine.Disks)
		for j := range machine.Disks {
			machine.Disks[j].Limit = s.settings.DiskLimit
		}
		view.Machines = append(view.Machines, machine)
	}
	for i := range view.Machines {
		s.history.add(&view.Machines[i])
	}
	for i, polled := range s.collectors {
		collector := core.Collector{Name: s.settings.Collectors[i].Name}
		collector.Values, collector.Source = polled.latest()
		view.Collectors = append(view.Collectors, collector)
	}
	return view
}
