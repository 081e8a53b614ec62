package core

import "strings"

// chatAuthorPrefix starts the name under which a user of Feishu acts. No session's name can hold it.
const chatAuthorPrefix = "feishu:"

// isPerson reports whether an author is someone who typed, here or in Feishu.
func isPerson(author string) bool {
	return author == OwnerName || strings.HasPrefix(author, chatAuthorPrefix)
}
