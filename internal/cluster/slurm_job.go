package cluster

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"wb/core"
)

const (
	queueFields = "JobID JobArrayID UserName Partition State Reason TimeUsed TimeLimit SubmitTime StartTime NumNodes NodeList " +
		"tres-alloc tres-per-node tres-per-job exit_code Comment Name WorkDir StdOut"
	accountingFields = "JobID,State,ExitCode,ElapsedRaw,Submit,Start"
)

func readQueue(ctx context.Context, filters ...string) ([]core.Job, error) {
	l, now := newLayout(queueFields), time.Now()
	text, err := slurm(ctx, append([]string{"squeue", "-h", "-a", "-t", "all", "--me", "-O", l.format()}, filters...)...)
	if err != nil {
		return nil, err
	}
	records, err := l.parse(text)
	jobs := make([]core.Job, len(records))
	for i, r := range records {
		jobs[i] = r.job(now)
	}
	return jobs, err
}

func (r record) job(now time.Time) core.Job {
	job := identified(cmp.Or(r["JobArrayID"], r["JobID"]), r["State"], r["Reason"], r["exit_code"])
	job.Name, job.Partition, job.Nodes, job.Comment, job.SeenAt = r["Name"], r["Partition"], r["NodeList"], r["Comment"], now
	// A job that may run in several partitions shows the reason of only one.
	if job.Status == core.JobStuck && strings.HasPrefix(job.Reason, "Partition") && strings.Contains(job.Partition, ",") {
		job.Status = core.JobPending
	}
	job.SubmittedAt, job.StartAt, job.LimitSeconds = epoch(r["SubmitTime"]), epoch(r["StartTime"]), seconds(r["TimeLimit"])
	if job.Status != core.JobPending && job.Status != core.JobStuck {
		job.Seconds, job.LogPath = seconds(r["TimeUsed"]), r.logPath(job)
	}
	for _, field := range []string{"tres-per-node", "tres-per-job", "tres-alloc"} {
		for resource := range strings.SplitSeq(r[field], ",") {
			if _, gpus, found := strings.Cut(resource, "gpu"); found && job.GPUs == "" {
				job.GPUs = cmp.Or(strings.TrimLeft(gpus, ":="), "1")
			}
		}
	}
	return job
}

// identified makes a job of what both the queue and accounting tell.
func identified(id, state, reason, exit string) core.Job {
	job := core.Job{ID: id, State: state, Reason: reason}
	if i := strings.IndexAny(id, "_+"); i > 0 {
		job.Array, job.Count = id[:i], rangeSize(id[i+1:])
	}
	switch word, _, _ := strings.Cut(state, " "); word {
	case "PENDING", "REQUEUED", "REQUEUE_HOLD", "REQUEUE_FED", "RESV_DEL_HOLD", "SPECIAL_EXIT":
		job.Status = core.JobPending
		if slices.Contains([]string{"DependencyNeverSatisfied", "PartitionTimeLimit", "PartitionNodeLimit", "PartitionConfig", "InvalidAccount", "InvalidQOS"}, reason) {
			job.Status = core.JobStuck
		}
	case "COMPLETED":
		job.Status, job.Reason = core.JobCompleted, ""
	case "TIMEOUT", "DEADLINE":
		job.Status = core.JobTimedOut
	case "CANCELLED", "REVOKED":
		job.Status = core.JobCancelled
	case "FAILED", "OUT_OF_MEMORY", "NODE_FAIL", "BOOT_FAIL", "PREEMPTED", "LAUNCH_FAILED":
		job.Status = core.JobFailed
	default: // Any other state, such as COMPLETING, is not an end.
		job.Status = core.JobRunning
	}
	// A job that timed out or was cancelled reports 0, which is no exit code of its own.
	if code, signal, ok := exitStatus(exit); ok && (job.Status == core.JobCompleted || job.Status == core.JobFailed) {
		if job.Signal = signal; signal == 0 && (code != 0 || job.Status == core.JobCompleted) {
			job.ExitCode = &code
		}
	}
	return job
}

// exitStatus reads code:signal, or the raw wait status that squeue gave before Slurm 23.02.
func exitStatus(text string) (code, signal int, ok bool) {
	if _, err := fmt.Sscanf(text, "%d:%d", &code, &signal); err == nil {
		return code, signal, true
	}
	raw, err := strconv.Atoi(text)
	return raw >> 8 & 0xff, raw & 0x7f, err == nil
}

// rangeSize counts the tasks in [1,3-20:2%2]. It is 0 for a single index.
func rangeSize(text string) (tasks int) {
	ranges, isRange := strings.CutPrefix(text, "[")
	if !isRange {
		return 0
	}
	ranges, _, _ = strings.Cut(strings.TrimSuffix(ranges, "]"), "%")
	for part := range strings.SplitSeq(ranges, ",") {
		var first, last, step uint32 = 0, 0, 1
		if n, _ := fmt.Sscanf(part, "%d-%d:%d", &first, &last, &step); n < 2 || step < 1 || last < first {
			last, step = first, 1
		}
		tasks += int((last-first)/step) + 1
	}
	return tasks
}

func parseAccounting(text string, now time.Time) (jobs []core.Job) {
	for line := range strings.Lines(text) {
		if f := strings.Split(strings.TrimSpace(line), "|"); len(f) == 6 {
			job := identified(f[0], f[1], "", f[2])
			job.SubmittedAt, job.StartAt, job.SeenAt = epoch(f[4]), epoch(f[5]), now
			if elapsed, err := strconv.ParseInt(f[3], 10, 64); err == nil {
				job.Seconds = &elapsed
			}
			jobs = append(jobs, job)
		}
	}
	return jobs
}

func epoch(text string) time.Time {
	// JSON has no form for a time that is thousands of years ahead, and 36 bits end in 4147.
	if n, err := strconv.ParseInt(text, 10, 37); err == nil && n > 0 {
		return time.Unix(n, 0).UTC()
	}
	return time.Time{}
}

// seconds reads [[days-]hours:]minutes:seconds, and gives nil for a word such as UNLIMITED.
func seconds(text string) *int64 {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == ':' || r == '-' })
	if len(parts) < 2 || len(parts) > 4 {
		return nil
	}
	slices.Reverse(parts)
	var total int64
	for i, part := range parts {
		n, err := strconv.ParseInt(part, 10, 32)
		if err != nil {
			return nil
		}
		total += n * []int64{1, 60, 3600, 86400}[i]
	}
	return &total
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%(\d{0,2})([%AajJxu])`) })

// logPath fills in the placeholders of sbatch's --output, which squeue leaves as they are.
func (r record) logPath(job core.Job) string {
	index := "4294967294" // What Slurm writes for %a outside an array.
	if _, after, isTask := strings.Cut(job.ID, "_"); isTask {
		index = after
	}
	values := map[string]string{"%": "%", "A": cmp.Or(job.Array, job.ID), "a": index, "j": r["JobID"], "J": r["JobID"], "x": job.Name, "u": r["UserName"]}
	path := placeholder().ReplaceAllStringFunc(r["StdOut"], func(found string) string {
		m := placeholder().FindStringSubmatch(found)
		width, _ := strconv.Atoi(m[1])
		return strings.Repeat("0", max(0, width-len(values[m[2]]))) + values[m[2]]
	})
	if path == "" || path == "/dev/null" || job.Count > 0 {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(r["WorkDir"], path)
	}
	return path
}
