package cluster

import (
	"context"
	"crypto/rand"
	"os"
	"slices"
	"strings"
	"time"

	"wb/core"
)

// slurm runs one of Slurm's commands. They can complain and still exit 0, so stderr counts too.
func slurm(ctx context.Context, argv ...string) (string, error) {
	// These variables would filter or reformat the answer without a word.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc([]string{"SQUEUE_", "SINFO_", "SACCT_", "SCANCEL_"}, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	out, err := program{argv: argv, env: append(env, "SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0", "LC_ALL=C")}.run(ctx)
	if err != nil || (out.exit == 0 && !strings.Contains(out.stderr, "error:")) {
		return out.stdout, err
	}
	status := core.SourceFailed
	switch said := strings.ToLower(out.stderr); {
	case strings.Contains(said, "unable to contact"), strings.Contains(said, "problem talking"), strings.Contains(said, "connection refused"):
		status = core.SourceUnreachable
	case strings.Contains(said, "timed out"):
		status = core.SourceTimedOut
	case strings.Contains(said, "permission denied"), strings.Contains(said, "authentication"):
		status = core.SourceNoPermission
	}
	return "", fault{status, out.complaint()}
}

// layout is a format for squeue or sinfo. Slurm escapes nothing, so its separators are random.
type layout struct {
	fields            []string
	between, endOfRow string
}

func newLayout(fields string) layout {
	mark := strings.ToLower(rand.Text()[:8])
	return layout{strings.Fields(fields), "~f" + mark + "~", "~r" + mark + "~"}
}

func (l layout) format() string { return strings.Join(l.fields, ":"+l.between+",") + ":" + l.endOfRow }

// record is one row by field name, with Slurm's words for "nothing" made empty.
type record map[string]string

func (l layout) parse(text string) ([]record, error) {
	var records []record
	for row := range strings.SplitSeq(text, l.endOfRow+"\n") {
		if strings.TrimSpace(row) == "" {
			continue
		}
		values := strings.Split(row, l.between)
		if len(values) != len(l.fields) {
			return nil, fault{core.SourceFailed, "Slurm's answer is not in the format that was asked for"}
		}
		r := record{}
		for i, value := range values {
			if l.fields[i] == "Name" || !slices.Contains([]string{"N/A", "(null)", "None", "none", "Unknown"}, value) {
				r[l.fields[i]] = value
			}
		}
		records = append(records, r)
	}
	return records, nil
}

// Queued gives a job's rows in the queue now.
func (s *Sampler) Queued(ctx context.Context, id string) ([]core.Job, error) {
	return asked(ctx, s, func(ctx context.Context) ([]core.Job, error) {
		rows, err := readQueue(ctx, "--jobs="+id)
		if err != nil && strings.Contains(err.Error(), "Invalid job id") {
			return nil, nil
		}
		return rows, err
	})
}

// Accounted gives a job's rows in accounting, or none if the site keeps no accounts.
func (s *Sampler) Accounted(ctx context.Context, id string) ([]core.Job, error) {
	return asked(ctx, s, func(ctx context.Context) ([]core.Job, error) {
		text, err := slurm(ctx, "sacct", "-n", "-P", "-X", "-j", id, "-o", accountingFields)
		if err != nil && (statusOf(err) == core.SourceToolMissing || strings.Contains(err.Error(), "accounting storage is disabled")) {
			return nil, nil
		}
		return parseAccounting(text, time.Now()), err
	})
}

// PermitCancel refuses unless the config allows cancelling.
func (s *Sampler) PermitCancel() error {
	if s.settings.Slurm.Enabled && !s.settings.Slurm.AllowCancel {
		return core.Errorf(core.Forbidden, "wb cancels jobs only if the server's config has allow_cancel = true under [cluster.slurm]; use scancel")
	}
	return nil
}

// Cancel asks Slurm to cancel a job, if the config allows that.
func (s *Sampler) Cancel(ctx context.Context, id string) error {
	if err := s.PermitCancel(); err != nil {
		return err
	}
	_, err := asked(ctx, s, func(ctx context.Context) (string, error) { return slurm(ctx, "scancel", id) })
	return err
}

// asked runs a command on someone's request, one at a time, and gives its failure as a refusal.
func asked[T any](ctx context.Context, s *Sampler, ask func(context.Context) (T, error)) (value T, err error) {
	if s.queue == nil {
		return value, core.Errorf(core.Unsupported, "Slurm is not configured; set enabled = true under [cluster.slurm] in the server's config.toml, then `wb restart`")
	}
	ctx, cancel := context.WithTimeout(ctx, s.queue.timeout)
	defer cancel()
	select {
	case s.asking <- struct{}{}:
		defer func() { <-s.asking }()
		value, err = ask(ctx)
	case <-ctx.Done():
		err = timedOut(s.queue.timeout)
	}
	if err != nil {
		err = core.Errorf(core.Conflict, "Slurm did not answer (%s): %v", statusOf(err), err)
	}
	return value, err
}
