package cluster

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"wb/core"
)

const nodeFields = "NodeList Partition StateLong StateComplete CPUsState Memory AllocMem FreeMem CPUsLoad Gres GresUsed Reason"

func readNodes(ctx context.Context) ([]core.Node, error) {
	l, now := newLayout(nodeFields), time.Now()
	text, err := slurm(ctx, "sinfo", "-h", "-a", "-N", "-O", l.format())
	if err != nil {
		return nil, err
	}
	records, err := l.parse(text)
	return nodesOf(records, now), err
}

// nodesOf gives each node once, though sinfo repeats it for each of its partitions.
func nodesOf(records []record, now time.Time) []core.Node {
	nodes, places := []core.Node{}, map[string]int{}
	for _, r := range records {
		i, known := places[r["NodeList"]]
		if !known {
			i, nodes = len(nodes), append(nodes, r.node(now))
			places[r["NodeList"]] = i
		}
		nodes[i].Partitions = append(nodes[i].Partitions, strings.TrimSuffix(r["Partition"], "*"))
		slices.Sort(nodes[i].Partitions) // sinfo's order changes from one call to the next.
	}
	return nodes
}

func (r record) node(now time.Time) core.Node {
	const mebibyte = 1 << 20
	node := core.Node{
		Name: r["NodeList"], State: r["StateLong"], Reason: r["Reason"], Load: parsed(r["CPUsLoad"], 1, now), GPUs: []core.GPUPool{},
		Memory: core.Space{Used: parsed(r["AllocMem"], mebibyte, now), Total: parsed(r["Memory"], mebibyte, now)},
	}
	var idle, other int
	_, _ = fmt.Sscanf(r["CPUsState"], "%d/%d/%d/%d", &node.CPUsUsed, &idle, &other, &node.CPUs)
	flags := strings.Split(r["StateComplete"], "+")
	has := func(words ...string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return slices.Contains(words, flag) })
	}
	node.Usable = !has("down", "drain", "fail", "maintenance", "maint", "reserved", "unknown", "future", "invalid_reg", "reboot_requested", "reboot_issued") &&
		(!has("not_responding") || has("powering_up"))
	used := countGPUs(r["GresUsed"])
	for _, pool := range countGPUs(r["Gres"]) {
		if i := slices.IndexFunc(used, func(u core.GPUPool) bool { return u.Type == pool.Type }); i >= 0 {
			pool.Used = used[i].Total
		}
		if node.Usable {
			pool.Free = max(pool.Total-pool.Used, 0)
		}
		node.GPUs = append(node.GPUs, pool)
	}
	return node
}

var gres = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|,)gpu:(?:([^:,]+):)?(\d+)(?:\(|,|$)`) })

// countGPUs reads gpu:a100:2(S:0-1),gpu:4 into totals by type.
func countGPUs(text string) (pools []core.GPUPool) {
	for _, m := range gres().FindAllStringSubmatch(strings.ReplaceAll(text, ",", ",,"), -1) {
		kind := m[1]
		if kind == "" || kind == "(null)" {
			kind = "gpu"
		}
		count, _ := strconv.Atoi(m[2])
		if i := slices.IndexFunc(pools, func(p core.GPUPool) bool { return p.Type == kind }); i >= 0 {
			pools[i].Total += count
		} else if count > 0 {
			pools = append(pools, core.GPUPool{Type: kind, Total: count})
		}
	}
	return pools
}
