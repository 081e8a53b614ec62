package i18n

// checkWords name the values of worktrees, checks and integration, in the groups proof, check and worktree.
var checkWords = []entry{
	{"proof.checking", "wb is checking it", "wb 正在检查"},
	{"proof.check_passed", "check passed", "检查通过"},
	{"proof.not_checked", "wb could not check it", "wb 未能检查"},
	{"proof.integration_pending", "integration pending", "等待合入"},
	{"proof.not_integrated", "wb could not integrate it", "wb 未能合入"},
	{"proof.sent_back", "sent back by wb", "被 wb 退回"},
	{"proof.checked", "checked by wb", "经 wb 检查"},
	{"proof.stated", "stated by the acceptor", "验收人声明"},
	{"proof.overridden", "check overridden by the person", "用户跳过了检查"},

	{"check.waiting", "waiting", "等待中"},
	{"check.running", "running", "运行中"},
	{"check.passed", "passed", "通过"},
	{"check.merged", "merged", "已合入"},
	{"check.failed", "failed", "未通过"},
	{"check.timed_out", "timed out", "超时"},
	{"check.conflict", "conflict", "冲突"},
	{"check.error", "could not run", "无法运行"},
	{"check.withdrawn", "withdrawn", "已撤回"},

	{"worktree.making", "being made", "正在创建"},
	{"worktree.ready", "ready", "就绪"},
	{"worktree.failed", "not made", "创建失败"},
	{"worktree.removing", "being removed", "正在移除"},
	{"worktree.removed", "removed", "已移除"},
	{"worktree.kept", "kept", "已保留"},

	{"record.starting", "starting", "启动中"},
	{"record.worktree", "worktree", "工作树"},
	{"record.diff", "diff read", "已读取差异"},
	{"record.checking", "checking", "检查中"},
	{"record.checked", "checked", "检查通过"},
	{"record.run", "run ended", "运行结束"},
	{"record.accepting", "integration pending", "等待合入"},
	{"event.version.landed", "version landed", "版本已落地"},
}
