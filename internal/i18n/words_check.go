package i18n

var checkWords = []entry{}
