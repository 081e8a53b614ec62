package acp

import "wb/bridge/internal/host"

func qwen() *dialect {
	return &dialect{
		name: "qwen", install: "npm install -g @qwen-code/qwen-code", args: []string{"--acp"},
		prepare: prepareQwen, compact: "/compress",
		reports: []host.Ability{host.AbilityModels, host.AbilityUsage},
	}
}

func prepareQwen(spec host.Spec) (args, env []string, err error) {
	// In its stock mode Qwen Code lets a model decide what needs no prompt.
	args = []string{"--approval-mode", "default"}
	if spec.Session.Instructions != "" {
		args = append(args, "--append-system-prompt="+spec.Session.Instructions)
	}
	return args, nil, nil
}
