package cluster

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// recorded reads what Slurm 22.05 printed with these separators.
func recorded(t *testing.T, name string, fields []string) []record {
	t.Helper()
	raw, _ := os.ReadFile("testdata/" + name)
	records, err := layout{fields, "~k3x9f~", "~k3x9r~"}.parse(strings.ToValidUTF8(string(raw), "?"))
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func shown(r core.Reading) string {
	if r.Value == nil {
		return "(" + r.Unknown + ")"
	}
	return fmt.Sprint(*r.Value)
}

func same(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s = %v, want %s", what, got, want)
	}
}

func TestARecordedQueueIsReadWhole(t *testing.T) {
	jobs := map[string]core.Job{}
	for _, r := range recorded(t, "squeue.raw", strings.Fields(queueFields)[:18]) {
		job := r.job(time.Now())
		jobs[job.ID] = job
	}
	same(t, "jobs", len(jobs), "23")
	same(t, "a name and comment with line breaks", jobs["4"].Name+" "+jobs["4"].Comment, "line1\nline2 c1\nc2")
	same(t, "a running job", []any{jobs["5"].Name, *jobs["5"].Seconds, *jobs["5"].LimitSeconds, jobs["5"].Nodes}, "[训练模型-第一轮 424 5400 cpu01,gpu[01-02]]")
	same(t, "a reason with a comma", jobs["18"].Reason, "ReqNodeNotAvail, UnavailableNodes:cpu02")
	same(t, "a timeout", []any{jobs["27"].Status, jobs["27"].ExitCode}, "[timed_out <nil>]")
	same(t, "a waiting range", []any{jobs["8_[3-20%2]"].Array, jobs["8_[3-20%2]"].Count}, "[8 18]")
	same(t, "steps and lists", rangeSize("[1,4-10:3,20-21]"), "6")
}

func TestRecordedNodesCountOnceAndOnlyUsableGPUsAreFree(t *testing.T) {
	nodes := map[string]core.Node{}
	for _, node := range nodesOf(recorded(t, "sinfo.raw", strings.Fields(nodeFields)), time.Now()) {
		nodes[node.Name] = node
	}
	same(t, "a node in two partitions", []any{nodes["cpu01"].Partitions, nodes["cpu01"].CPUsUsed, nodes["cpu01"].CPUs, nodes["cpu01"].GPUs}, "[[all closed] 2 8 []]")
	unordered := []record{{"NodeList": "n1", "Partition": "main*"}, {"NodeList": "n1", "Partition": "all"}}
	same(t, "partitions in any order", nodesOf(unordered, time.Now())[0].Partitions, "[all main]")
	same(t, "a node that is down", []any{nodes["cpu02"].Usable, shown(nodes["cpu02"].Load)}, "[false (not reported)]")
	draining := record{"StateComplete": "mixed+drain", "Gres": "gpu:a100:4(S:0,1),gpu:2,mps:100", "GresUsed": "gpu:a100:1(IDX:0,2),gpu:(null):2(IDX:4-5)"}
	same(t, "a draining node's GPUs", draining.node(time.Now()).GPUs, "[{a100 0 1 4} {gpu 0 2 2}]")
}

func TestAccountingTellsHowAJobEnded(t *testing.T) {
	var got []string
	for _, job := range parseAccounting("27|TIMEOUT|0:0|114|100|101\n29|COMPLETED|0:0|0|100|101\n30|FAILED|0:9|0|100|101\n31|CANCELLED by 4321|0:0|5|100|Unknown\n8_2|FAILED|3:0|7|100|101\n", time.Now()) {
		code := "-"
		if job.ExitCode != nil {
			code = fmt.Sprint(*job.ExitCode)
		}
		got = append(got, fmt.Sprint(job.ID, " ", job.Status, " ", code, " ", job.Signal))
	}
	same(t, "rows", strings.Join(got, ", "), "27 timed_out - 0, 29 completed 0 0, 30 failed - 9, 31 cancelled - 0, 8_2 failed 3 0")
}

func TestAGPUCellThatIsNoNumberIsUnknown(t *testing.T) {
	gpus, err := parseGPUs(output{exit: 15, stdout: "0, GPU-a, 87, 1024, 81920, 61, 312.40, NVIDIA H100 80GB, HBM3\n" +
		"1, GPU-b, [N/A], [Insufficient Permissions], 81920, 40, [Not Supported], NVIDIA A100\n" +
		"Unable to determine the device handle for GPU2: Unknown Error\n"}, time.Now())
	if err != nil || len(gpus) != 3 {
		t.Fatalf("cards = %v, %v", gpus, err)
	}
	same(t, "a good card", []any{gpus[0].Name, shown(gpus[0].Busy), shown(gpus[0].Power)}, "[NVIDIA H100 80GB, HBM3 87 312.4]")
	same(t, "a partitioned card", []any{shown(gpus[1].Busy), gpus[1].Memory.Used.Reason, shown(gpus[1].Power)}, "[(N/A) no_permission (Not Supported)]")
	same(t, "a lost card", gpus[2].Busy.Value, "<nil>")
	_, err = parseGPUs(output{exit: 18, stdout: "Failed to initialize NVML: Driver/library version mismatch\nNVML library version: 550\n"}, time.Now())
	same(t, "a broken driver", err, "Failed to initialize NVML: Driver/library version mismatch")
}

func TestACollectorsLinesAreReadAsPeoplePrintThem(t *testing.T) {
	values, _ := parseValues("\ufeff# quota\r\nfiles 12\r\n\r\nhome quota: 81.5%\nlicences=3 seats\nqueue\tnan\nsize 1,024 GB\n", time.Now())
	var got []string
	for _, v := range values {
		got = append(got, v.Name+"|"+shown(v.Reading)+"|"+v.Unit)
	}
	same(t, "values", got, "[files|12| home quota|81.5|% licences|3|seats queue|(nan)| size|(1,024)|GB]")
}
