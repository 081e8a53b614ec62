package i18n

// tasksWords are the words of the Tasks tab and the graph.
var tasksWords = []entry{}
