package i18n

// chatWords are the words of Chat.
var chatWords = []entry{
	{"chat.no_host", "No agent program was found. Install Codex (npm install -g @openai/codex), log in, then run `wb restart`.", "未找到智能体程序。请安装 Codex（npm install -g @openai/codex）并登录，然后运行 `wb restart`。"},
}
