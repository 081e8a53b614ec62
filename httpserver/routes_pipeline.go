package httpserver

func (s *server) pipelineRoutes() []route { return nil }
