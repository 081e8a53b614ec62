package i18n

// tasksWords are the words of the Tasks tab and the graph.
var tasksWords = []entry{
	{"graph.no_version", "No version", "未归入版本"},
	{"graph.needs", "needs %s", "依赖 %s"},
	{"graph.waits", "waits for %s", "等待 %s"},
	{"graph.waiting", "waiting", "等待中"},
	{"graph.done", "done, not yet accepted", "已报告，待验收"},
	{"graph.merged", "accepted into %s", "已验收，合入 %s"},
	{"graph.unmerged", "accepted, not merged", "已验收，未合入"},
	{"graph.released", "released %s", "%s发布"},
	{"graph.accepted", "%d accepted", "已验收 %d 项"},
	{"graph.progress", "%d of %d accepted", "已验收 %d/%d"},
	{"graph.no_tasks", "no tasks yet", "尚无任务"},
	{"graph.critical", "critical path %s", "关键路径 %s"},
}
