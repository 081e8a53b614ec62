package httpserver

import "wb/internal/api"

func (s *server) pipelineRoutes() []route {
	w := s.workbench
	return []route{
		serve(s, api.PipelineList, w.Pipelines.List),
		serve(s, api.PipelineRun, w.Pipelines.Run),
		serve(s, api.PipelineShow, w.Pipelines.Show),
		serve(s, api.PipelineCancel, w.Pipelines.Cancel),
		serve(s, api.PipelinePause, w.Pipelines.Pause),
		serve(s, api.PipelineResume, w.Pipelines.Resume),
		serve(s, api.PipelineInject, w.Pipelines.Inject),
		serve(s, api.PipelineRerun, w.Pipelines.Rerun),

		serve(s, api.RunStart, w.Runs.Start),
		serve(s, api.RunShow, w.Runs.Show),
		serve(s, api.RunCancel, w.Runs.Cancel),
		serve(s, api.StickyEnd, w.Runs.End),
	}
}
