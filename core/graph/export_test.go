package graph

// InStretchesOf must not change the picture.
func (o Options) InStretchesOf(tasks uint64) Options {
	o.stretchTasks = tasks
	return o
}
