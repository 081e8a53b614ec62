package cluster

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"wb/core"
)

// remoteScript goes to sh on standard input, so no remote shell parses anything of the config's.
// Each part is framed, since a login's rc files print too. Killing ssh leaves the script running,
// so what can hang has a time limit there, and is not started while an earlier one still hangs.
const remoteScript = `
export LC_ALL=C
part() { name=$1; shift; printf '\nMARK %s\n' "$name"; "$@" 2>&1 </dev/null; printf '\nMARK =%s\n' $?; }
alone() { for c in /proc/[0-9]*/cmdline; do [ -O "$c" ] && echo "$c"; done | xargs grep -alsE "^$1.$2" | grep -q . && return 124; timeout 5 "$@"; }
counters() { cat /proc/uptime; grep '^cpu' /proc/stat; cat /proc/net/dev; }
part before counters
sleep 1
part after counters
part load cat /proc/loadavg
part memory cat /proc/meminfo
part disks alone df -PTkl
part gpus alone nvidia-smi ` + gpuArguments + "\n"

func readRemote(ctx context.Context, host, sshConfig string) (core.Machine, error) {
	argv := []string{"ssh", "-T"}
	for option := range strings.FieldsSeq("BatchMode=yes ConnectTimeout=5 StrictHostKeyChecking=yes LogLevel=ERROR ServerAliveInterval=5 " +
		"ServerAliveCountMax=2 ClearAllForwardings=yes ForwardAgent=no ForwardX11=no") {
		argv = append(argv, "-o", option)
	}
	if sshConfig != "" {
		argv = append(argv, "-F", sshConfig)
	}
	mark, now := rand.Text(), time.Now()
	out, err := program{argv: append(argv, "--", host, "sh -s"), stdin: strings.ReplaceAll(remoteScript, "MARK", mark)}.run(ctx)
	parts := framed(out.stdout, mark)
	if _, answered := parts["memory"]; answered {
		return remoteMachine(parts, now), nil
	}
	switch {
	case err != nil:
	case strings.Contains(out.stderr, "Permission denied"), strings.Contains(out.stderr, "Host key verification failed"), strings.Contains(out.stderr, "Access denied"):
		err = fault{core.SourceNoPermission, out.complaint()}
	case strings.Contains(out.stderr, "timed out"):
		err = fault{core.SourceTimedOut, out.complaint()}
	case out.exit == 255:
		err = fault{core.SourceUnreachable, out.complaint()}
	default:
		err = fault{core.SourceFailed, out.complaint()}
	}
	return core.Machine{}, err
}

// framed gives the parts that ran to their end.
func framed(text, mark string) map[string]output {
	parts := map[string]output{}
	pieces := strings.Split(text, "\n"+mark+" ")
	for i := 1; i+1 < len(pieces); i += 2 {
		name, printed, _ := strings.Cut(pieces[i], "\n")
		out := output{stdout: printed}
		if _, err := fmt.Sscanf(pieces[i+1], "=%d", &out.exit); err == nil {
			parts[name] = out
		}
	}
	return parts
}

func remoteMachine(parts map[string]output, now time.Time) core.Machine {
	known := func(value float64) core.Reading { return core.Reading{Value: &value, At: now} }
	unknown := core.Reading{Reason: core.SourceFailed, Unknown: "the machine has no Linux /proc to read", At: now}
	m := unknownMachine(unknown)
	before, after := parseCounters(parts["before"].stdout), parseCounters(parts["after"].stdout)
	if elapsed := after.uptime - before.uptime; elapsed > 0 && after.total > before.total {
		m.Cores, m.CPU = known(float64(after.cores)), known(after.percentSince(before.cpuTimes))
		m.Received, m.Sent = known(max(after.received-before.received, 0)/elapsed), known(max(after.sent-before.sent, 0)/elapsed)
	}
	if load := strings.Fields(parts["load"].stdout); parts["load"].exit == 0 && len(load) > 2 {
		m.Load1, m.Load5, m.Load15 = parsed(load[0], 1, now), parsed(load[1], 1, now), parsed(load[2], 1, now)
	}
	memory := map[string]float64{}
	for line := range strings.Lines(parts["memory"].stdout) {
		if f := strings.Fields(line); len(f) > 1 {
			memory[f[0]] = number(f[1]) * 1024
		}
	}
	if available, told := memory["MemAvailable:"]; told {
		m.Memory = core.Space{Used: known(memory["MemTotal:"] - available), Total: known(memory["MemTotal:"])}
	}
	m.Disks = parseDisks(parts["disks"], now)
	m.GPUSource = core.Source{Name: "nvidia-smi", Status: core.SourceTimedOut, Detail: "nvidia-smi timed out"}
	if out, ended := parts["gpus"]; ended {
		var err error
		if m.GPUs, err = parseGPUs(out, now); err != nil {
			m.GPUSource.Status, m.GPUSource.Detail = statusOf(err), err.Error()
		} else {
			m.GPUSource = core.Source{Name: "nvidia-smi", Status: core.SourceOK, At: now}
		}
	}
	return m
}

func unknownMachine(why core.Reading) core.Machine {
	return core.Machine{
		Cores: why, CPU: why, Load1: why, Load5: why, Load15: why, Received: why, Sent: why,
		Memory: core.Space{Used: why, Total: why}, Disks: []core.Disk{},
	}
}

type counters struct {
	cpuTimes
	uptime, received, sent float64
}

func parseCounters(text string) (c counters) {
	for i, line := range strings.Split(text, "\n") {
		f := strings.Fields(strings.Replace(line, ":", " ", 1))
		switch {
		case i == 0 && len(f) == 2:
			c.uptime = number(f[0])
		case len(f) > 8 && f[0] == "cpu":
			for _, ticks := range f[1:9] {
				c.total += number(ticks)
			}
			c.busy = c.total - number(f[4]) - number(f[5])
		case len(f) == 17 && carriesTraffic(f[0]):
			c.received, c.sent = c.received+number(f[1]), c.sent+number(f[9])
		case strings.HasPrefix(line, "cpu"):
			c.cores++
		}
	}
	return c
}

func parseDisks(out output, now time.Time) []core.Disk {
	var table []disk.PartitionStat
	usage := map[string]core.Space{}
	for line := range strings.Lines(out.stdout) {
		if f := strings.Fields(line); len(f) >= 7 && number(f[2]) > 0 {
			mount := strings.Join(f[6:], " ")
			table = append(table, disk.PartitionStat{Device: f[0], Fstype: f[1], Mountpoint: mount})
			usage[mount] = core.Space{Used: parsed(f[3], 1024, now), Total: core.Reading{Value: new((number(f[3]) + number(f[4])) * 1024), At: now}}
		}
	}
	if len(table) == 0 {
		why := core.Reading{Reason: core.SourceFailed, Unknown: "df: " + out.complaint(), At: now}
		if out.exit == 124 || out.stdout == "" {
			why.Reason, why.Unknown = core.SourceTimedOut, "df timed out"
		}
		return []core.Disk{{Mount: "/", Space: core.Space{Used: why, Total: why}}}
	}
	var disks []core.Disk
	for _, mount := range storageMounts(table) {
		disks = append(disks, core.Disk{Mount: mount.Mountpoint, Filesystem: mount.Fstype, Space: usage[mount.Mountpoint]})
	}
	return disks
}

// number reads one of the kernel's counters, or gives 0.
func number(text string) float64 {
	if reading := parsed(text, 1, time.Time{}); reading.Value != nil {
		return *reading.Value
	}
	return 0
}
