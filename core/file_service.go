package core

// FileService holds the use cases of files.
type FileService struct{ engine *engine }

// FileOrder is what a bridge is asked to do with files.
type FileOrder struct{}

// FileResult answers a FileOrder.
type FileResult struct{}
