package api

import "wb/core"

// Pipelines.
var (
	PipelineList   = Endpoint[core.PipelineList, core.List[core.Pipeline]]{"GET", "/pipelines", "List pipelines"}
	PipelineRun    = Endpoint[core.PipelineRun, core.Pipeline]{"POST", "/pipelines", "Start a pipeline"}
	PipelineShow   = Endpoint[core.Ref, core.Pipeline]{"GET", "/pipelines/{id}", "Show a pipeline with its results"}
	PipelineCancel = Endpoint[core.Ref, core.Pipeline]{"POST", "/pipelines/{id}/cancel", "Stop a pipeline and its running steps"}
	PipelinePause  = Endpoint[core.Ref, core.Pipeline]{"POST", "/pipelines/{id}/pause", "Start no further step"}
	PipelineResume = Endpoint[core.Ref, core.Pipeline]{"POST", "/pipelines/{id}/resume", "Let a paused pipeline go on"}
	PipelineInject = Endpoint[core.PipelineInject, core.Pipeline]{"POST", "/pipelines/{id}/inject", "Add words for the steps to come"}
	PipelineRerun  = Endpoint[core.PipelineRerun, core.Pipeline]{"POST", "/pipelines/{id}/rerun", "Run a pipeline again from a step"}
)

// Runs.
var (
	RunStart  = Endpoint[core.RunStart, core.Run]{"POST", "/runs", "Ask an agent, in the caller's sticky session"}
	RunShow   = Endpoint[core.Ref, core.Run]{"GET", "/runs/{id}", "Show a run"}
	RunCancel = Endpoint[core.Ref, core.Run]{"POST", "/runs/{id}/cancel", "Cancel a run"}
	StickyEnd = Endpoint[core.StickyRef, core.List[core.StickySession]]{"POST", "/sticky-sessions/end", "End the caller's sticky sessions of one key"}
)
