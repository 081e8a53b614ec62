package core

// PipelineService holds the use cases of pipelines.
type PipelineService struct{ engine *engine }

// PipelineTable stores pipelines.
type PipelineTable interface{}

func (tx *tx) advancePipelines(Event) error { return nil }

func duePipelines() []dueWork { return nil }
