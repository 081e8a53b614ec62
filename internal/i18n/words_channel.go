package i18n

// channelWords are those of webhooks and of Feishu's cards.
var channelWords = []entry{
	{"channel.test", "This channel works.", "此通道工作正常。"},
	{"channel.more", "%d more on Overview", "总览中还有 %d 条"},
	{"channel.open", "Open in wb", "在 wb 中打开"},
}
