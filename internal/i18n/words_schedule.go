package i18n

var scheduleWords = []entry{}
