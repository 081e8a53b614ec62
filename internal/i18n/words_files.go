package i18n

// fileWords are the words of a session's files, and of editing a text in the person's editor.
var fileWords = []entry{
	{"files.open", "files", "文件"},
	{"files.up", "up", "上一级"},
	{"files.reload", "read again", "重新读取"},
	{"files.close", "back to the chat", "返回会话"},
	{"files.empty_folder", "This folder is empty.", "此文件夹是空的。"},
	{"files.empty_file", "This file is empty.", "此文件是空的。"},
	{"files.binary", "This is not UTF-8 text, so it is not shown.", "这不是 UTF-8 文本，无法显示。"},
	{"files.read_only", "read-only: %s", "只读：%s"},
	{"files.link", "link", "链接"},

	{"editor.unchanged", "%s is unchanged", "%s 没有改动"},
	{"editor.not_saved", "%s was not saved", "%s 未保存"},
	{"editor.kept", "Your text is kept in %s", "你的文字保留在 %s"},
	{"editor.again", "edit it again", "继续编辑"},
	{"editor.not_utf8", "the editor did not write UTF-8", "编辑器写入的不是 UTF-8"},
	{"editor.failed", "the editor ended with %s", "编辑器异常退出：%s"},
}
