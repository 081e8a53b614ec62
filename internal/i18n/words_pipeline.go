package i18n

// pipelineWords name the values of a pipeline, keyed group.value.
var pipelineWords = []entry{
	{"pipeline_status.pending", "pending", "准备中"},
	{"pipeline_status.running", "running", "运行中"},
	{"pipeline_status.paused", "paused", "已暂停"},
	{"pipeline_status.completed", "completed", "已完成"},
	{"pipeline_status.failed", "failed", "失败"},
	{"pipeline_status.cancelled", "cancelled", "已取消"},

	{"pipeline_mode.sequence", "sequence", "串联"},
	{"pipeline_mode.parallel", "parallel", "并行"},
	{"pipeline_mode.race", "race", "竞速"},
	{"pipeline_mode.random", "random", "随机"},
	{"pipeline_mode.conversation", "conversation", "对话"},
	{"pipeline_mode_hint.sequence", "One after another; a step can use the results before it", "依次执行，后一步可使用前面的结果"},
	{"pipeline_mode_hint.parallel", "All at once", "同时执行"},
	{"pipeline_mode_hint.race", "The first success wins, and the rest are stopped", "最先成功者胜出，其余停止"},
	{"pipeline_mode_hint.random", "One step, drawn by chance", "随机执行其中一步"},
	{"pipeline_mode_hint.conversation", "The agents talk a topic through", "多个智能体围绕话题讨论"},

	{"step_status.pending", "not started", "未开始"},
	{"step_status.running", "running", "运行中"},
	{"step_status.completed", "completed", "已完成"},
	{"step_status.failed", "failed", "失败"},
	{"step_status.skipped", "skipped", "已跳过"},
	{"step_status.cancelled", "cancelled", "已取消"},
	{"step_status.unknown", "outcome unknown", "结果未知"},

	{"pipeline_action.pause", "pause", "暂停"},
	{"pipeline_action.resume", "resume", "继续"},
	{"pipeline_action.inject", "inject", "插话"},
	{"pipeline_action.cancel", "cancel", "取消"},
	{"pipeline_action.rerun", "rerun", "重跑"},

	{"pipeline_stop.done", "a speaker said it is done", "发言者表示已完成"},
	{"pipeline_stop.consensus", "they agreed", "已达成一致"},
	{"pipeline_stop.no_progress", "nobody had more to add", "无人再有补充"},
	{"pipeline_stop.max_turns", "the turn limit was reached", "已达轮次上限"},

	{"event.pipeline.started", "pipeline started", "流水线开始"},
	{"event.pipeline.step", "pipeline step", "流水线步骤"},
	{"event.pipeline.paused", "pipeline paused", "流水线暂停"},
	{"event.pipeline.resumed", "pipeline resumed", "流水线继续"},
	{"event.pipeline.injected", "words injected", "插话"},
	{"event.pipeline.completed", "pipeline completed", "流水线完成"},
	{"event.pipeline.failed", "pipeline failed", "流水线失败"},
	{"event.pipeline.cancelled", "pipeline cancelled", "流水线取消"},
}
