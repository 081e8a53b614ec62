package i18n

// crewWords name the events of definitions and dispatches.
var crewWords = []entry{
	{"event.definition.changed", "definitions changed", "定义已变更"},
	{"event.definition.created", "definition created", "新建定义"},
	{"event.definition.edited", "definition edited", "修改定义"},
	{"event.definition.deleted", "definition deleted", "删除定义"},
	{"event.dispatch.running", "dispatched", "派发"},
	{"event.dispatch.reminded", "asked again for a spec", "再次索要规格"},
	{"event.dispatch.answered", "dispatch answered", "派发已答复"},
	{"event.dispatch.failed", "dispatch failed", "派发失败"},
	{"event.dispatch.cancelled", "dispatch cancelled", "派发已取消"},
	{"event.dispatch.unknown", "dispatch's outcome unknown", "派发结果未知"},
}
