package i18n

// shellWords are the words of the frame around the tabs, and of the widgets.
var shellWords = []entry{}
