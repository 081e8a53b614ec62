package main

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/pipelinefile"
)

// pipelineFlags are those of `wb pipeline run` that do not go into the request as they are.
type pipelineFlags struct {
	file, cwd, timeout  string
	steps, vars, agents []string
}

func (a *app) pipelineRun() *cobra.Command {
	var in core.PipelineRun
	var given pipelineFlags
	cmd := &cobra.Command{
		Use:   "run [TEXT]",
		Short: "Start a pipeline, from flags or a file",
		Long: `Start a pipeline. Give its steps with --step; or one TEXT for all of --agents, which in a conversation
is the topic; or a YAML or JSON file, whose settings the flags replace:

  mode: sequence
  context: {feature: CSV export}
  steps:
    - {agent: codex, prompt: "Write {{feature}}", output_as: code}
    - {agent: claude, prompt: "Review this: {{code}}", timeout: 10m}

The modes are sequence, parallel, race (the first success wins), random (one step) and conversation.`,
		Example: `wb pipeline run --step "codex as code: Write the CSV encoder" --step "claude: Review this: {{code}}" --wait
wb pipeline run "Why is TestExport flaky?" --mode race --agents codex,claude
wb pipeline run "SQLite or plain files?" --mode conversation --agents codex,claude --max-turns 6 --stop consensus
wb pipeline run --file review.yaml --var feature=import`,
	}
	flags := cmd.Flags()
	flags.StringVar(&in.Mode, "mode", "", "the `MODE`; sequence if absent")
	flags.StringArrayVar(&given.steps, "step", nil, "add a `STEP`, written 'AGENT: PROMPT' or 'AGENT as NAME: PROMPT'")
	flags.StringSliceVar(&given.agents, "agents", nil, "give TEXT to each of these `AGENTS`")
	flags.StringVar(&given.file, "file", "", "read the pipeline from `FILE`, or - for stdin")
	flags.StringArrayVar(&given.vars, "var", nil, "fill in {{NAME}}, as `NAME=VALUE`")
	flags.StringVar(&in.Title, "title", "", "call it `TITLE` in lists")
	flags.StringVar(&given.cwd, "cwd", "", "work in `DIR`; if absent, this one if it is allowed, or else the first that is")
	flags.BoolVar(&in.Scratch, "scratch", false, "work in a new, empty folder")
	flags.StringVar(&given.timeout, "timeout", "", "fail a step that runs, or a turn that is silent, for `DURATION`")
	turns := flags.Int("max-turns", 10, "end a conversation after `N` turns")
	flags.StringSliceVar(&in.StopConditions, "stop", nil, "end it sooner on these `CONDITIONS`: done (the default), consensus, no-progress")
	wait := flags.Bool("wait", false, followUsage)
	_ = cmd.RegisterFlagCompletionFunc("mode", completeWords("sequence", "parallel", "race", "random", "conversation"))
	_ = cmd.RegisterFlagCompletionFunc("agents", a.completeAgents)
	_ = cmd.RegisterFlagCompletionFunc("file", completeFiles)
	_ = cmd.RegisterFlagCompletionFunc("cwd", completeFiles)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.MaxTurns = pointerIf(flags.Changed("max-turns"), turns); given.file != "" {
			if in, err = a.pipelineFromFile(cmd.Context(), given.file, in); err != nil {
				return err
			}
		}
		if len(args) > 0 && args[0] == "-" {
			if args[0], err = a.readFile(cmd.Context(), "-", core.MaxTextBytes); err != nil {
				return err
			}
		}
		if err := cmp.Or(given.addWork(&in, args), given.addSettings(&in)); err != nil {
			return err
		}
		if in.Directory == "" && !in.Scratch {
			if in.Directory, err = a.workDirectory(""); err != nil {
				return err
			}
		}
		return startPipeline(cmd, a, api.PipelineRun, in, *wait)
	}
	return cmd
}

// pipelineFromFile lets what the flags have set replace the file's settings.
func (a *app) pipelineFromFile(ctx context.Context, path string, flags core.PipelineRun) (core.PipelineRun, error) {
	text, err := a.readFile(ctx, path, core.MaxTextBytes)
	if err != nil {
		return flags, err
	}
	in, err := pipelinefile.Parse(fileName(path), text)
	if err == nil && in.Directory != "" && !filepath.IsAbs(in.Directory) {
		in.Directory, err = filepath.Abs(filepath.Join(filepath.Dir(path), in.Directory))
	}
	in.Mode, in.Title, in.MaxTurns = cmp.Or(flags.Mode, in.Mode), cmp.Or(flags.Title, in.Title), cmp.Or(flags.MaxTurns, in.MaxTurns)
	if flags.Scratch {
		in.Scratch, in.Directory = true, ""
	}
	if flags.StopConditions != nil {
		in.StopConditions = flags.StopConditions
	}
	return in, err
}

func isConversation(in *core.PipelineRun) bool {
	return strings.EqualFold(strings.TrimSpace(in.Mode), string(core.PipelineConversation))
}

func (f pipelineFlags) addWork(in *core.PipelineRun, text []string) error {
	ways := 0
	for _, used := range []bool{f.file != "", len(f.steps) > 0, len(f.agents) > 0} {
		if used {
			ways++
		}
	}
	if ways != 1 || (len(f.agents) > 0) != (len(text) > 0) {
		return core.Errorf(core.Invalid, "give the work in one way: --step, or TEXT with --agents, or --file; see `wb pipeline run --help`")
	}
	agents := strings.FieldsFunc(strings.Join(f.agents, ","), func(r rune) bool { return strings.ContainsRune(", ，、", r) })
	if len(agents) > 0 && isConversation(in) {
		in.Participants, in.Topic = agents, text[0]
		return nil
	}
	for _, agent := range agents {
		in.Steps = append(in.Steps, core.PlannedStep{Agent: agent, Prompt: text[0]})
	}
	shape := regexp.MustCompile(`(?is)^\s*([^\s:：]+)(?:\s+as\s+([^\s:：]+))?\s*[:：]\s*(.*)$`)
	for _, step := range f.steps {
		parts := shape.FindStringSubmatch(step)
		if parts == nil {
			return core.Errorf(core.Invalid, "--step %q is not written 'AGENT: PROMPT' or 'AGENT as NAME: PROMPT'", clip(step, 60))
		}
		in.Steps = append(in.Steps, core.PlannedStep{Agent: parts[1], OutputAs: parts[2], Prompt: parts[3]})
	}
	return nil
}

func (f pipelineFlags) addSettings(in *core.PipelineRun) (err error) {
	values := map[string]string{}
	maps.Copy(values, in.Context)
	for _, setting := range f.vars {
		name, value, found := strings.Cut(setting, "=")
		if !found {
			return core.Errorf(core.Invalid, "--var %q is not written NAME=VALUE", clip(setting, 60))
		}
		values[strings.TrimSpace(name)] = value
	}
	if in.Context = values; isConversation(in) {
		in.TurnTimeout = cmp.Or(f.timeout, in.TurnTimeout)
	}
	for i := range in.Steps {
		in.Steps[i].Timeout = cmp.Or(f.timeout, in.Steps[i].Timeout)
	}
	if f.cwd != "" {
		in.Directory, err = filepath.Abs(f.cwd)
	}
	return err
}
