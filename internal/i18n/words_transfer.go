package i18n

var transferWords = []entry{}
