package i18n

var transferWords = []entry{
	{"flag.imported_unverified", "imported, unverified", "已导入，未验证"},
	{"record.imported", "imported", "导入"},
	{"event.workbench.imported", "imported", "导入"},
	{"wait.budget", "a budget is spent", "预算已用完"},
	{"notice.budget", "budget", "预算"},
	{"noun.budget", "budget", "预算"},
	{"event.budget.set", "budget set", "设置预算"},
	{"event.budget.removed", "budget removed", "移除预算"},
	{"event.budget.warning", "budget nearly spent", "预算即将用完"},
	{"event.budget.spent", "budget spent", "预算已用完"},
	{"event.budget.within", "within budget again", "恢复到预算之内"},
	{"budget_status.within", "within", "未超出"},
	{"budget_status.warning", "nearly spent", "即将用完"},
	{"budget_status.spent", "spent", "已用完"},
	{"budget_scope.workbench", "workbench", "工作台"},
	{"budget_scope.version", "version", "版本"},
	{"budget_scope.session", "session", "会话"},
	{"budget_scope.task", "task", "任务"},
}
