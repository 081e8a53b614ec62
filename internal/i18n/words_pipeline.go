package i18n

var pipelineWords = []entry{}
