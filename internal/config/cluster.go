package config

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Cluster says what the server watches besides its own machine. Nothing else chooses a command or a machine.
type Cluster struct {
	// DiskLimit is the percent past which a disk or mount is an incident; 0 for none.
	DiskLimit float64 `toml:"disk_limit"`
	// DownAfter is how long a machine may fail to answer before that is an incident.
	DownAfter Span `toml:"down_after"`
	// SSHConfig, if set, is used in place of the person's own ssh config.
	SSHConfig  string      `toml:"ssh_config"`
	Slurm      Slurm       `toml:"slurm"`
	Machines   []Machine   `toml:"machines"`
	Mounts     []Mount     `toml:"mounts"`
	Collectors []Collector `toml:"collectors"`
}

// Pace is how often a source is read, and how long a reading may take.
type Pace struct {
	Interval Span `toml:"interval"`
	Timeout  Span `toml:"timeout"`
}

// Slurm is the scheduler whose commands are on the server's PATH.
type Slurm struct {
	Enabled     bool `toml:"enabled"`
	AllowCancel bool `toml:"allow_cancel"`
	Pace
}

// Machine is a Linux computer that ssh reaches without a prompt.
type Machine struct {
	Host string `toml:"host"`
	// Name is shown in place of Host.
	Name string `toml:"name"`
	Pace
}

// Mount is a shared filesystem, by a path inside it.
type Mount struct {
	Path string `toml:"path"`
	// Limit is used in place of the cluster's DiskLimit.
	Limit float64 `toml:"limit"`
}

// Collector is a program that prints lines of NAME NUMBER [UNIT].
type Collector struct {
	Name    string   `toml:"name"`
	Command []string `toml:"command"`
	Pace
}

func (p Pace) check(table string) error {
	return errors.Join(p.Interval.check(table+".interval"), p.Timeout.check(table+".timeout"))
}

func checkPercent(key string, percent float64) error {
	if percent != 0 && !(percent >= 1 && percent <= 100) {
		return fmt.Errorf("%s is %v; write a percent from 1 to 100, such as 90", key, percent)
	}
	return nil
}

func (c *Cluster) check() error {
	faults := []error{checkPercent("cluster.disk_limit", c.DiskLimit), c.DownAfter.check("cluster.down_after"), c.Slurm.check("cluster.slurm")}
	seen := map[string]bool{}
	once := func(table, name string) {
		if seen[table+name] {
			faults = append(faults, fmt.Errorf("%s lists %q twice", table, name))
		}
		seen[table+name] = true
	}
	for _, machine := range c.Machines {
		if machine.Host == "" || strings.HasPrefix(machine.Host, "-") || strings.ContainsAny(machine.Host, " \t\r\n") {
			faults = append(faults, fmt.Errorf("cluster.machines has the host %q; write a name as you would after ssh, such as gpu01", machine.Host))
		}
		once("cluster.machines", cmp.Or(machine.Name, machine.Host))
		faults = append(faults, machine.check("cluster.machines"))
	}
	for _, mount := range c.Mounts {
		once("cluster.mounts", mount.Path)
		faults = append(faults, checkPercent("cluster.mounts.limit", mount.Limit))
	}
	for _, collector := range c.Collectors {
		if collector.Name == "" || len(collector.Command) == 0 || collector.Command[0] == "" {
			faults = append(faults, errors.New(`each of cluster.collectors needs a name and a command, such as command = ["/opt/bin/quota", "--bytes"]`))
		}
		once("cluster.collectors", collector.Name)
		faults = append(faults, collector.check("cluster.collectors"))
	}
	return errors.Join(faults...)
}

func (c *Cluster) expandPaths(expand func(key string, path *string)) {
	if c.SSHConfig != "" {
		expand("cluster.ssh_config", &c.SSHConfig)
	}
	for i := range c.Mounts {
		expand("cluster.mounts.path", &c.Mounts[i].Path)
	}
	for _, collector := range c.Collectors {
		if len(collector.Command) > 0 {
			collector.Command[0] = expandTilde(collector.Command[0])
		}
	}
}
