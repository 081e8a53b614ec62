package httpserver

func (s *server) scheduleRoutes() []route { return nil }
