package core

import (
	"slices"
	"strings"
)

// chatAuthorPrefix starts the name under which a user of Feishu acts. No session's name can hold it.
const chatAuthorPrefix = "feishu:"

// isPerson reports whether an author is someone who typed, here or in Feishu.
func isPerson(author string) bool {
	return author == OwnerName || strings.HasPrefix(author, chatAuthorPrefix)
}

// decides reports whether an author's words can stand for the person's answer.
func (tx *tx) decides(author string) bool {
	chat := tx.engine.Channels.Chat
	return author == OwnerName || (chat != nil && slices.ContainsFunc(chat.Users, func(u ChatUser) bool { return u.Decider && author == chatAuthorPrefix+u.Name }))
}
