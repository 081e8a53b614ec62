package i18n

// channelWords are those of webhooks and of Feishu's cards.
var channelWords = []entry{
	{"channel.test", "This channel works.", "此通道工作正常。"},
	{"channel.more", "%d more on Overview", "总览中还有 %d 条"},
	{"channel.open", "Open in wb", "在 wb 中打开"},
	{"noun.channel", "channel", "通道"},
	{"event.channel.dropped", "message given up", "已放弃发送"},
	{"event.channel.refused", "stranger refused", "已拒绝未登记用户"},

	{"feishu.stop", "Stop", "停止"},
	{"feishu.approve", "Approve", "批准"},
	{"feishu.approve_for_session", "Approve for the rest of this session", "本会话内均批准"},
	{"feishu.refuse", "Refuse", "拒绝"},
	{"feishu.reason", "A reason, which the agent reads", "理由（智能体会看到）"},
	{"feishu.answer", "Answer", "提交答复"},
	{"feishu.own_answer", "Answer with my own words", "用我写的文字答复"},
	{"feishu.recommended", "Take the recommendations for the rest", "其余采用推荐"},
	{"feishu.document", "The document, at revision %s", "文档（版本 %s）"},
	{"feishu.continues", "This goes on in the next message.", "未完，见下一条消息。"},
	{"feishu.part", "part %d of %d", "第 %d/%d 部分"},
	{"feishu.no_reply", "The turn ended with no text.", "本轮结束，没有文字回复。"},
	{"feishu.work", "Tasks: %d doing, %d blocked, %d done and not yet accepted. Open decisions: %d.", "任务：%d 项进行中，%d 项受阻，%d 项待验收。待决策：%d 项。"},
	{"feishu.agents", "To start an agent in a new topic:", "在新话题中启动智能体："},

	{"feishu.note.answer", "%s", "%s"},
	{"feishu.note.refused", "Nothing was done: %s", "未执行：%s"},
	{"feishu.note.taken", "Done.", "已处理。"},
	{"feishu.note.checking", "Checking that the document has not changed…", "正在确认文档未被修改…"},
	{"feishu.note.document_changed", "%s was not approved: its text has changed since. Read the new card.", "%s 未被批准：内容已有变化，请查看新的卡片。"},
	{"feishu.note.withheld", "Feishu did not take the card of %s. Read it in wb.", "飞书未接受 %s 的卡片，请在 wb 中查看。"},
	{"feishu.note.outdated", "This card is out of date. Use the newer one.", "此卡片已过时，请使用更新的卡片。"},
	{"feishu.note.stranger", "wb hears only the users in its config. Ask its owner to add your id: %s", "wb 只接受配置中登记的用户。请让负责人添加你的 ID：%s"},
	{"feishu.note.not_decider", "Only a decider can do that.", "只有决策人可以这样做。"},
	{"feishu.note.unreadable", "wb cannot read a message of the type %s. Send text, an image or a file.", "wb 无法读取 %s 类型的消息。请发送文字、图片或文件。"},
	{"feishu.note.ready", "%s is ready for a new message.", "%s 已就绪，请发送消息。"},
	{"feishu.note.status", "Workbench %s", "工作台 %s"},
	{"feishu.note.team", "Sessions (to talk to one, start a topic with /NAME):", "会话（用 /名称 开启话题即可对话）："},
	{"feishu.note.schedules", "Schedules:", "定时任务："},
	{"feishu.note.no_schedules", "There are no schedules. Describe one after /schedule.", "还没有定时任务。可在 /schedule 后描述一个。"},
	{"feishu.note.conversations", "Choose the conversation to go on with:", "选择要继续的对话："},
	{"feishu.note.no_conversations", "This directory has no other conversation that is free.", "此目录下没有其他空闲的对话。"},
	{"feishu.note.resumed", "%s goes on with that conversation.", "%s 将继续那段对话。"},
	{"feishu.note.compacted", "The context of %s is compacted.", "%s 的上下文已压缩。"},
	{"feishu.note.moved", "The directory is %s. A change of directory starts a new conversation.", "目录为 %s。更换目录会开始新的对话。"},
	{"feishu.note.closed", "This topic is closed. Mention me to start again.", "话题已关闭。@我 可重新开始。"},
	{
		"feishu.note.help",
		`Mention me to start a topic with the controller, and reply in the topic to go on.
/claude TASK, /codex TASK, /NAME TASK: start with that agent or session instead
/status: the workbench, and this topic's session
/team: the sessions and agents
/new: start a new conversation
/resume: go back to an earlier one
/compact: shorten the context
/cd DIRECTORY: move to another directory
/close: end this topic
/schedules: list the schedules
/schedule TEXT: have the agent make one
/schedule pause|resume|run|remove ID`,
		`@我 即可与主控开启话题，在话题中回复即可继续。
/claude 任务、/codex 任务、/名称 任务：改由该智能体或会话处理
/status：工作台和本话题的会话
/team：会话和智能体
/new：开始新的对话
/resume：回到之前的对话
/compact：压缩上下文
/cd 目录：更换目录
/close：结束本话题
/schedules：列出定时任务
/schedule 描述：让智能体创建定时任务
/schedule pause|resume|run|remove ID`,
	},
}
