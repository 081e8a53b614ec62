package i18n

// chatWords are the words of Chat.
var chatWords = []entry{}
