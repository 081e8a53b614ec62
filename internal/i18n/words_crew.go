package i18n

var crewWords = []entry{}
