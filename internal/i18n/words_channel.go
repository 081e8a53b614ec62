package i18n

var channelWords = []entry{}
