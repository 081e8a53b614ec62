package httpserver

func (s *server) transferRoutes() []route { return nil }
