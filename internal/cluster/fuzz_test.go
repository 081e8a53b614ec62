package cluster

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// mustEncode fails on a value that would make the whole Cluster view fail to load.
func mustEncode(t *testing.T, value any) {
	t.Helper()
	if _, err := json.Marshal(value); err != nil {
		t.Fatalf("%+v cannot be sent: %v", value, err)
	}
}

func knownOrExplained(t *testing.T, readings ...core.Reading) {
	t.Helper()
	for _, r := range readings {
		if (r.Value == nil) == (r.Unknown == "") {
			t.Fatalf("reading = %+v, want a value or a reason", r)
		}
	}
}

func checkJob(t *testing.T, job core.Job) {
	t.Helper()
	mustEncode(t, job)
	if job.ExitCode != nil && job.Status != core.JobCompleted && job.Status != core.JobFailed || job.Count < 0 {
		t.Fatalf("job = %+v, want an exit code only once it has one, and no negative count", job)
	}
	if job.Status == core.JobCompleted && !strings.HasPrefix(job.State, "COMPLETED") {
		t.Fatalf("the state %q passes for a success", job.State)
	}
}

// addRecorded seeds f with each row of a recording, and gives its layout.
func addRecorded(f *testing.F, name string, fields []string) layout {
	raw, err := os.ReadFile("testdata/" + name)
	if err != nil {
		f.Fatal(err)
	}
	l := layout{fields, "~k3x9f~", "~k3x9r~"}
	for row := range strings.SplitAfterSeq(string(raw), l.endOfRow+"\n") {
		f.Add(row)
	}
	return l
}

func FuzzQueue(f *testing.F) {
	l := addRecorded(f, "squeue.raw", strings.Fields(queueFields)[:18])
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := l.parse(text)
		for _, r := range records {
			r["WorkDir"], r["StdOut"] = "/work", r["Comment"]
			checkJob(t, r.job(time.Now()))
		}

		// Whatever a job is called, it is one job of that name.
		if strings.Contains(text, "~k3x9") {
			return
		}
		named := layout{[]string{"Name", "JobID"}, l.between, l.endOfRow}
		if records, err := named.parse(text + l.between + "7" + l.endOfRow + "\n"); err != nil || len(records) != 1 || records[0]["Name"] != text {
			t.Fatalf("a job called %q is read as %v, %v", text, records, err)
		}
	})
}

func FuzzNodes(f *testing.F) {
	l := addRecorded(f, "sinfo.raw", strings.Fields(nodeFields))
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := l.parse(text)
		named := map[string]bool{}
		for _, node := range nodesOf(records, time.Now()) {
			mustEncode(t, node)
			knownOrExplained(t, node.Load, node.Memory.Used, node.Memory.Total)
			if named[node.Name] {
				t.Fatalf("%q is counted twice", node.Name)
			}
			named[node.Name] = true
			for _, pool := range node.GPUs {
				if pool.Free < 0 || pool.Free > pool.Total || pool.Free > 0 && !node.Usable {
					t.Fatalf("%+v is free on %+v", pool, node)
				}
			}
		}
	})
}

func FuzzAccounting(f *testing.F) {
	f.Add("27|TIMEOUT|0:0|114|100|101\n31|CANCELLED by 4321|0:0|5|100|Unknown\n")
	f.Add("8_[1,3-20:2%2]|PENDING|0:0|0|1798275000|None\n9+1|FAILED|768|7|100|101\n")
	f.Add("29|COMPLETED|0:0|0|1798275000000|9223372036854775807\n")
	f.Add("8_[0-9223372036854775807]|PENDING|0:0|0|100|101\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, job := range parseAccounting(text, time.Now()) {
			checkJob(t, job)
		}
	})
}

func FuzzGPUs(f *testing.F) {
	f.Add("0, GPU-a, 87, 1024, 81920, 61, 312.40, NVIDIA H100 80GB, HBM3\n", 0)
	f.Add("1, GPU-b, [N/A], [Insufficient Permissions], 1e308, nan, [], A100\nUnable to determine the device handle for GPU2\n", 15)
	f.Add("Failed to initialize NVML: Driver/library version mismatch\n", 18)
	f.Fuzz(func(t *testing.T, text string, exit int) {
		gpus, err := parseGPUs(output{stdout: text, exit: exit}, time.Now())
		mustEncode(t, gpus)
		for _, gpu := range gpus {
			knownOrExplained(t, gpu.Busy, gpu.Memory.Used, gpu.Memory.Total, gpu.Temperature, gpu.Power)
		}
		if err == nil && len(gpus) == 0 && exit != 0 && !strings.Contains(text, "No devices") {
			t.Fatal("a failure passes for a machine with no GPU")
		}
	})
}

func FuzzCollector(f *testing.F) {
	f.Add("\ufeff# quota\r\nfiles 12\r\n\r\nhome quota: 81.5%\nlicences=3 seats\nqueue\tnan\nsize 1,024 GB\n")
	f.Fuzz(func(t *testing.T, text string) {
		values, err := parseValues(text, time.Now())
		mustEncode(t, values)
		if (err == nil) != (len(values) > 0) || len(values) > mostValues {
			t.Fatalf("%d values and the error %v", len(values), err)
		}
		for _, value := range values {
			knownOrExplained(t, value.Reading)
		}
	})
}
