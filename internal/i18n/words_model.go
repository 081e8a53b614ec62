package i18n

import "strings"

// Event names the kind of an event, such as task.accepted.
func (w *Words) Event(kind string) string {
	switch noun, verb, _ := strings.Cut(kind, "."); noun {
	case "task":
		return Name(w, "record", verb)
	case "decision":
		return Name(w, "decision", verb)
	case "message":
		return Name(w, "message", verb)
	}
	return Name(w, "event", kind)
}

// modelWords name the values of package core, keyed group.value; see Name.
var modelWords = []entry{
	{"word.you", "you", "你"},
	{"word.unknown", "unknown", "未知"},
	{"word.none", "none", "无"},
	{"word.yes", "yes", "是"},
	{"word.no", "no", "否"},
	{"word.unassigned", "unassigned", "未分配"},
	{"word.due", "due %s", "截止 %s"},
	{"word.eta", "ETA %s", "预计 %s"},
	{"word.late", "late", "已逾期"},
	{"word.loading", "Loading…", "加载中…"},

	{"task.todo", "todo", "待办"},
	{"task.ready", "ready", "就绪"},
	{"task.doing", "doing", "进行中"},
	{"task.blocked", "blocked", "受阻"},
	{"task.done", "done", "已报告"},
	{"task.accepted", "accepted", "已验收"},
	{"task.cancelled", "cancelled", "已取消"},

	{"flag.stale", "stale claim", "认领后无动静"},
	{"flag.prerequisite_cancelled", "prerequisite cancelled", "前置任务已取消"},
	{"flag.prerequisite_reopened", "prerequisite reopened", "前置任务已重开"},
	{"flag.decision_dropped", "decision dropped", "决策已作废"},

	{"version.planned", "planned", "计划中"},
	{"version.released", "released", "已发布"},

	{"role.owner", "owner", "所有者"},
	{"role.viewer", "viewer", "只读"},
	{"role.controller", "controller", "主控"},
	{"role.deputy", "deputy", "副控"},
	{"role.executor", "executor", "执行者"},
	{"role.liaison", "liaison", "联络员"},
	{"role.consult", "consult", "顾问"},

	{"mode.managed", "managed", "托管"},
	{"mode.attached", "attached", "已接入"},
	{"mode.registered", "registered", "仅登记"},

	{"session.active", "active", "活跃"},
	{"session.archived", "archived", "已归档"},

	{"activity.working", "working", "工作中"},
	{"activity.needs_you", "needs you", "需要你"},
	{"activity.idle", "idle", "空闲"},
	{"activity.unknown", "unknown", "未知"},

	{"problem.auth_missing", "not logged in", "未登录"},
	{"problem.rate_limited", "rate limited", "被限流"},
	{"problem.queue_timeout", "queue timed out", "排队超时"},
	{"problem.permission_denied", "permission denied", "权限被拒"},
	{"problem.host_missing", "agent program missing", "找不到智能体程序"},

	{"fact.registered", "registered", "已登记"},
	{"fact.bridge_online", "bridge online", "桥接在线"},
	{"fact.model_replied", "model replied", "模型已回复"},
	{"fact.verified", "verified", "成果已验收"},

	{"message.queued", "queued", "排队中"},
	{"message.sending", "sending", "发送中"},
	{"message.delivered", "delivered", "已送达"},
	{"message.answered", "answered", "已回复"},
	{"message.failed", "failed", "失败"},
	{"message.cancelled", "cancelled", "已取消"},
	{"message.unknown", "unknown", "结果未知"},

	{"wait.bridge_offline", "the bridge is offline", "桥接离线"},
	{"wait.busy", "an earlier message is still running", "前一条消息尚未结束"},
	{"wait.unknown_ahead", "an earlier message has an unknown outcome", "前一条消息结果未知"},
	{"wait.retry", "it did not reach the agent and will be tried again", "未送达，将自动重试"},
	{"wait.inbox", "it waits until the session reads `wb inbox`", "等待该会话读取 `wb inbox`"},
	{"wait.paused", "automatic turns are paused", "自动回合已暂停"},

	{"bridge.online", "online", "在线"},
	{"bridge.offline", "offline", "离线"},

	{"attention.accept", "done, not yet accepted", "已报告，待验收"},
	{"attention.unknown_message", "outcome unknown", "结果未知"},
	{"attention.session_problem", "session problem", "会话异常"},
	{"attention.bridge_offline", "bridge offline", "桥接离线"},
	{"attention.blocked", "blocked", "受阻"},
	{"attention.stale", "stale claim", "认领后无动静"},
	{"attention.prerequisite_cancelled", "prerequisite cancelled", "前置任务已取消"},
	{"attention.decision", "needs your answer", "等你答复"},
	{"attention.notice", "notice", "通知"},
	{"attention.incident", "incident", "故障事件"},

	{"noun.decision", "decision", "决策"},
	{"noun.notice", "notice", "通知"},
	{"noun.incident", "incident", "故障事件"},
	{"noun.task", "task", "任务"},
	{"noun.version", "version", "版本"},
	{"noun.session", "session", "会话"},
	{"noun.message", "message", "消息"},
	{"noun.token", "token", "令牌"},
	{"noun.bridge", "bridge", "桥接"},

	{"record.added", "added", "新增"},
	{"record.edited", "edited", "修改"},
	{"record.claimed", "claimed", "认领"},
	{"record.unclaimed", "unclaimed", "释放"},
	{"record.progress", "progress", "进展"},
	{"record.note", "note", "备注"},
	{"record.blocked", "blocked", "受阻"},
	{"record.unblocked", "unblocked", "解除受阻"},
	{"record.reported", "reported", "报告完成"},
	{"record.rejected", "rejected", "退回"},
	{"record.accepted", "accepted", "验收"},
	{"record.integrated", "integrated", "合入"},
	{"record.cancelled", "cancelled", "取消"},
	{"record.reopened", "reopened", "重开"},
	{"record.stale", "stale", "无动静"},
	{"record.flagged", "flagged", "被标记"},
	{"record.ready", "ready", "就绪"},
	{"record.handoff", "handed off", "交接"},
	{"record.eta_passed", "ETA passed", "已过预计时间"},

	{"event.version.added", "version added", "新增版本"},
	{"event.version.edited", "version edited", "修改版本"},
	{"event.version.released", "version released", "发布版本"},
	{"event.session.added", "session added", "新增会话"},
	{"event.session.started", "session started", "会话已启动"},
	{"event.session.edited", "session edited", "修改会话"},
	{"event.session.problem", "session problem", "会话异常"},
	{"event.session.stopping", "turn stopping", "正在停止"},
	{"event.session.archived", "session archived", "会话已归档"},
	{"event.token.created", "token created", "创建令牌"},
	{"event.token.revoked", "token revoked", "吊销令牌"},
	{"event.token.rotated", "token rotated", "轮换令牌"},
	{"event.bridge.online", "bridge online", "桥接上线"},
	{"event.bridge.offline", "bridge offline", "桥接离线"},
	{"event.session.targeted", "target changed", "更改通知目标"},
	{"event.session.paused", "paused", "已暂停"},
	{"event.session.resumed", "resumed", "已恢复"},
	{"event.notice.escalated", "escalated", "上报"},
	{"event.notice.moved", "notices moved", "通知已转移"},
	{"event.notice.handled", "notices handled", "通知已处理"},
	{"event.incident.raised", "incident raised", "发生故障"},
	{"event.incident.escalated", "incident rose", "故障升级"},
	{"event.incident.recovered", "recovered", "故障恢复"},

	{"notice.assigned", "assigned", "已分配"},
	{"notice.ready", "ready", "就绪"},
	{"notice.note", "note", "备注"},
	{"notice.rejected", "rejected", "已退回"},
	{"notice.eta_passed", "ETA passed", "已过预计时间"},
	{"notice.changed", "changed", "有变更"},
	{"notice.message", "message", "消息"},
	{"notice.handoff", "handoff", "交接"},
	{"notice.nudge", "nudge", "提醒"},
	{"notice.outcome", "outcome", "结果"},
	{"notice.recovery", "recovered", "已恢复"},
	{"notice.report", "report", "报告"},
	{"notice.blocker", "blocked", "受阻"},
	{"notice.stale", "stale claim", "认领后无动静"},
	{"notice.conflict", "conflict", "冲突"},
	{"notice.incident", "incident", "故障事件"},
	{"notice.escalation", "escalation", "上报"},
	{"notice.question", "question", "提问"},
	{"notice.submitted", "answer submitted", "答复已提交"},
	{"notice.accepted", "accepted", "已验收"},
	{"notice.decision", "decision", "决策"},
	{"notice.release", "released", "已发布"},
	{"notice.unknown_message", "outcome unknown", "结果未知"},
	{"notice.relay", "relayed", "已转达"},
	{"notice.summary", "summary", "汇总"},

	{"notice_status.pending", "waiting", "等待中"},
	{"notice_status.sent", "in a wake-up", "已随唤醒发出"},
	{"notice_status.moved", "moved", "已转移"},
	{"notice_status.handled", "handled", "已处理"},
	{"notice_status.closed", "closed", "已关闭"},

	{"escalation.blocker", "escalated blocker", "上报：受阻"},
	{"escalation.conflict", "escalated conflict", "上报：冲突"},
	{"escalation.scope", "scope change", "上报：范围变更"},
	{"escalation.acceptance", "ready to accept", "上报：待验收"},
	{"escalation.major", "major event", "上报：重大事件"},
}
