package i18n

// tabWords are the words of Overview, Cluster, Decisions and Log.
var tabWords = []entry{}
