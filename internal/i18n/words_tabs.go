package i18n

// tabWords are the words of Overview, Cluster, Decisions and Log.
var tabWords = []entry{
	{"decisions.none", "No decisions", "暂无决策"},
	{"decisions.explain", "This version of wb has no decision cards. An agent that needs your choice asks for it in Chat.", "此版本的 wb 还没有决策卡片。智能体需要你做选择时，会在“沟通”中提问。"},
}
